<?php
$link = mysqli_connect('localhost', 'shop', getenv('DB_PASSWORD'));
$pdo = new PDO('sqlite:shop.db');
$title = $_GET['title'];
$id = $_GET['id'];

mysqli_query($link, "SELECT * FROM books WHERE title = '$title'"); // finds: sql-injection
$pdo->query('SELECT * FROM books WHERE id = ' . $id); // finds: sql-injection
$pdo->query('SELECT * FROM books WHERE id = ' . (int) $id); // safe: sql-injection
$pdo->query('SELECT * FROM books WHERE title = ' . $pdo->quote($title)); // safe: sql-injection
$pdo->prepare('SELECT * FROM books WHERE title = ?')->execute([$title]); // safe: sql-injection
$pdo->query(sprintf('SELECT * FROM books WHERE id = %s', $id)); // finds: sql-injection
$pdo->query(sprintf('SELECT * FROM books WHERE id = %d', $id)); // safe: sql-injection

$escaped = mysqli_real_escape_string($link, $id);
mysqli_query($link, "SELECT * FROM books WHERE id = $escaped"); // finds: sql-injection
mysqli_query($link, "SELECT * FROM books WHERE id = '$escaped'"); // safe: sql-injection
mysqli_query($link, "SELECT * FROM books WHERE id = '" . stripslashes($escaped) . "'"); // finds: sql-injection
mysqli_query($link, "SELECT * FROM books WHERE shelf = 'a' ORDER BY `$escaped`"); // finds: sql-injection

$sql = 'SELECT * FROM books WHERE 1';
if (isset($_GET['author'])) {
    $sql .= " AND author LIKE '%" . addslashes($_GET['author']) . "%'";
}
$link->query($sql); // safe: sql-injection
$sql .= ' LIMIT ' . addslashes($_GET['count']);
$link->query($sql); // finds: sql-injection

$ids = implode(',', array_map('intval', $_GET['ids']));
$pdo->query("SELECT * FROM books WHERE id IN ($ids)"); // safe: sql-injection
$ids = implode(',', array_map('trim', $_GET['ids']));
$pdo->query("SELECT * FROM books WHERE id IN ($ids)"); // finds: sql-injection
