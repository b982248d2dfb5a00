<?php
$errors = [];
$name = $_GET['name'];
if (strlen($name) > 0 && !ctype_alnum($name)) {
    $errors[] = 'Use only letters and digits';
}
if (empty($errors)) {
    system("ls $name"); // safe: command-injection
}
if (count($errors) == 0) {
    system("ls $name"); // safe: command-injection
}
while ($errors) {
    echo array_pop($errors);
}
system("ls $name"); // finds: command-injection
