<?php
$db = new mysqli(getenv('DB_HOST'));

$nickname = $db->real_escape_string($_POST['nickname']);
$db->query("INSERT INTO members (nickname, plan) VALUES ('$nickname', 'free')");

$member = $db->query('SELECT * FROM members')->fetch_assoc();
$db->query("DELETE FROM notes WHERE author = '{$member['nickname']}'"); // finds: sql-injection
$db->query("DELETE FROM notes WHERE author = '" . $db->real_escape_string($member['nickname']) . "'"); // safe: sql-injection
$db->query("DELETE FROM notes WHERE member = '{$member['id']}'"); // safe: sql-injection
$db->query("DELETE FROM notes WHERE since = '{$member['joined']}'"); // safe: sql-injection

$country = $db->query('SELECT * FROM countries')->fetch_assoc();
$db->query("DELETE FROM notes WHERE country = '{$country['nickname']}'"); // safe: sql-injection
