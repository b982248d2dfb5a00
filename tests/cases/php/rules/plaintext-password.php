<?php
$pdo = new PDO('sqlite:shop.db');
$insert = $pdo->prepare('INSERT INTO people (name, password) VALUES (?, ?)');
$insert->execute([$_POST['name'], $_POST['password']]); // finds: plaintext-password
$insert->execute([$_POST['name'], password_hash($_POST['password'], PASSWORD_DEFAULT)]); // safe: plaintext-password
$password = $pdo->quote($_POST['password']);
$pdo->exec("INSERT INTO people (password) VALUES ($password)"); // finds: plaintext-password
