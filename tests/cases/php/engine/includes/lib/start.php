<?php
$db = new PDO('sqlite:shop.db');

function render($template, array $variables)
{
    extract($variables);
    include dirname(__DIR__) . "/parts/$template.php";
}
