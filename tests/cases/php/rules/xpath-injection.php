<?php
$books = simplexml_load_file('books.xml');
$books->xpath("//book[@id='{$_GET['id']}']"); // finds: xpath-injection
$books->xpath("//book[@id='" . intval($_GET['id']) . "']"); // safe: xpath-injection
