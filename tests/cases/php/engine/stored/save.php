<?php
$link = new mysqli('localhost', 'shop', getenv('DB_PASSWORD'));
$text = $link->real_escape_string($_POST['text']);
$link->query("INSERT INTO reviews (text) VALUES ('$text')"); // safe: sql-injection
$_SESSION['shelf'] = $_POST['shelf']; // finds: session-trust
