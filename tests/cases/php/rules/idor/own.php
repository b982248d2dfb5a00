<?php
if (!isset($_SESSION['user_id'])) {
    header('Location: login.php');
    exit;
}
$select = (new PDO('sqlite:shop.db'))->prepare('SELECT * FROM orders WHERE id = ? AND user_id = ?');
$select->execute([$_GET['id'], $_SESSION['user_id']]); // safe: idor
