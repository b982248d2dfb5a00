<?php
$name = $_REQUEST['name'];
mysql_query("SELECT * FROM people WHERE name = '$name'"); // finds: sql-injection
mysql_query("SELECT * FROM people WHERE name = '" . mysql_real_escape_string($name) . "'"); // safe: sql-injection
pg_query($postgres, "SELECT * FROM people WHERE name = '$name'"); // finds: sql-injection
pg_query("SELECT * FROM people WHERE name = '$name'"); // finds: sql-injection
pg_query_params($postgres, 'SELECT * FROM people WHERE name = $1', [$name]); // safe: sql-injection
pg_query('SELECT * FROM people WHERE name = ' . pg_escape_literal($name)); // safe: sql-injection
$sqlite = new SQLite3('shop.db');
$sqlite->querySingle("SELECT * FROM people WHERE name = '$name'"); // finds: sql-injection
$sqlite->querySingle("SELECT * FROM people WHERE name = '" . SQLite3::escapeString($name) . "'"); // safe: sql-injection
$unknown->query("SELECT * FROM people WHERE name = '$name'"); // finds: sql-injection
$unknown->query("title:$name"); // safe: sql-injection
$id = filter_input(INPUT_GET, 'id', FILTER_VALIDATE_INT);
$sqlite->exec("DELETE FROM books WHERE id = $id"); // safe: sql-injection
$id = filter_input(INPUT_GET, 'id');
$sqlite->exec("DELETE FROM books WHERE id = $id"); // finds: sql-injection
