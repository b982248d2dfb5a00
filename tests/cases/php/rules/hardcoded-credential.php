<?php
define('DB_PASSWORD', 'k7Gq2vLp9x'); // finds: hardcoded-credential
define('MAIL_PASSWORD', getenv('MAIL_PASSWORD')); // safe: hardcoded-credential
$config['api_key'] = 'f3a9c27d41be8806'; // finds: hardcoded-credential

$link = new mysqli('localhost', 'shop', DB_PASSWORD); // safe: hardcoded-credential
$link = new mysqli('localhost', 'shop', 'Zr81mmQw'); // finds: hardcoded-credential
$link = new mysqli('localhost', 'shop', getenv('DB_PASSWORD')); // safe: hardcoded-credential
if ($_POST['password'] == 'open-sesame-12') { // finds: hardcoded-credential
    echo 'Welcome';
}
define('CART_SECRET_SESSION_KEY', 'shop-cart-totals'); // safe: hardcoded-credential
