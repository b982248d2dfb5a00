<?php
$title = mysqli_real_escape_string($link, $_POST['title']);
$author = htmlspecialchars($_POST['author'], ENT_QUOTES);
mysqli_query($link, "INSERT INTO {$prefix}books (title, shelf) VALUES ('$title', " . (int) $_POST['shelf'] . ')');
mysqli_query($link, "UPDATE {$prefix}books SET author = '$author'");

$book = mysqli_fetch_assoc(mysqli_query($link, "SELECT * FROM {$prefix}books"));
echo $book['title']; // finds: xss
echo $book['shelf']; // safe: xss
echo $book['author']; // safe: xss
foreach ($book as $column => $value) {
    $copy[$column] = $value;
}
$copy['title'] = htmlspecialchars($copy['title']);
echo $copy['title']; // safe: xss
