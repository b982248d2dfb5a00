<?php
define('TO_ROOT', '../');
require_once TO_ROOT . 'layout.php';

$page = new_page();
$mode = ($_COOKIE['mode'] ?? '') == 'plain' ? 'plain.php' : ($_COOKIE['mode'] == 'short' ? 'short.php' : 'neat.php');
require_once TO_ROOT . "search/modes/{$mode}";
$page['body'] .= "<div>{$results}</div>";
show_page($page);
