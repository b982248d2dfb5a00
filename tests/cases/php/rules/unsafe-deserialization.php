<?php
$cart = unserialize(base64_decode($_COOKIE['cart'])); // finds: unsafe-deserialization
$cart = unserialize($_COOKIE['cart'], ['allowed_classes' => false]); // safe: unsafe-deserialization
$cart = json_decode($_COOKIE['cart'], true); // safe: unsafe-deserialization
