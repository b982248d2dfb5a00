<?php
$page = $_GET['page'];
include $page; // finds: file-inclusion
require_once __DIR__ . "/pages/$page.php"; // finds: file-inclusion
include 'pages/' . str_replace('../', '', $page); // finds: file-inclusion
include 'pages/' . basename($page) . '.php'; // safe: file-inclusion

$files = ['home' => 'home.php', 'help' => 'help.php'];
include $files[$page] ?? 'home.php'; // safe: file-inclusion
if (isset($files[$page])) {
    include "$page.php"; // safe: file-inclusion
}
switch ($page) {
    case 'home':
    case 'help':
        include "$page.php"; // safe: file-inclusion
        break;
    default:
        include "$page.php"; // finds: file-inclusion
}
