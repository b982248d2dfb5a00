<?php
use Twig\Environment;

$twig = new Environment($loader);
$twig->createTemplate('Hello ' . $_GET['name']); // finds: template-injection
$twig->createTemplate('Hello {{ name }}')->render(['name' => $_GET['name']]); // safe: template-injection
