<?php
header('Location: ' . $_GET['next']); // finds: open-redirect
header("location:{$_GET['next']}"); // finds: open-redirect
header('Location: /books.php?id=' . $_GET['id']); // safe: open-redirect
header('Location: books.php?id=' . $_GET['id']); // safe: open-redirect
header('Location: https://shop.example.org/' . $_GET['next']); // safe: open-redirect
header('Location: https://' . $_GET['next']); // finds: open-redirect
header('Location: /' . $_GET['next']); // finds: open-redirect
header('Location: ' . $_SERVER['REQUEST_URI']); // safe: open-redirect
