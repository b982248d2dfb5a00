<?php
if (!isset($_SESSION['user_id'])) {
    header('Location: login.php');
    exit;
}
$select = (new PDO('sqlite:shop.db'))->prepare('SELECT * FROM orders WHERE id = ?');
$select->execute([$_GET['id']]); // finds: idor
