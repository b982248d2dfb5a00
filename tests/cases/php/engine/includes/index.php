<?php
define('ROOT', dirname(__FILE__) . '/');
require_once ROOT . 'lib/start.php';

$heading = $_GET['heading'];
$footer = htmlspecialchars($_GET['footer']);
include ROOT . 'parts/frame.php';

include __DIR__ . '/parts/read.php';
$db->query("SELECT * FROM books WHERE title = '$title'"); // finds: sql-injection
$db->query("SELECT * FROM books WHERE id = $number"); // safe: sql-injection
$db->query($title); // finds: sql-injection

$shelf = $_GET['shelf'];
require 'parts/check.php';
system("ls $shelf"); // safe: command-injection

render('card', ['name' => $_GET['name'], 'city' => 'Ghent']);
