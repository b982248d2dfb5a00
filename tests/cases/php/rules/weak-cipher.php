<?php
function seal($text, $key, $iv)
{
    openssl_encrypt($text, 'aes-128-ecb', $key); // finds: weak-cipher
    openssl_encrypt($text, 'aes-256-gcm', $key, 0, $iv, $tag); // safe: weak-cipher
}
