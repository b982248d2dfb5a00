<?php
$name = $_GET['name'];
readfile('/srv/manuals/' . $name); // finds: path-traversal
readfile('/srv/manuals/' . basename($name)); // safe: path-traversal

$path = realpath('/srv/manuals/' . $name);
if (strpos($path, '/srv/manuals') === 0) {
    readfile($path); // finds: path-traversal
}
if ($path !== false && str_starts_with($path, '/srv/manuals/')) {
    readfile($path); // safe: path-traversal
}
if (strpos($name, '..') !== false) {
    exit('No such manual');
}
unlink("/srv/manuals/$name"); // safe: path-traversal
unlink('/srv/manuals/' . urldecode($name)); // finds: path-traversal
