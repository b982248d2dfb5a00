<?php
function run($statement)
{
    return mysqli_query($GLOBALS['link'], $statement);
}

run("SELECT * FROM books WHERE title = '{$_GET['title']}'"); // finds: sql-injection
$statement = 'SELECT * FROM books ORDER BY ' . $_GET['order'];
run($statement); // finds: sql-injection
run('SELECT * FROM books WHERE id = ' . (int) $_GET['id']); // safe: sql-injection
