<?php
use Firebase\JWT\JWT;

function lenient($token, $key)
{
    try {
        JWT::decode($token, $key); // finds: swallowed-check
    } catch (Exception $error) {
        error_log('The token was refused');
    }
    unlink('/srv/shop/orders.db');
}

function strict($token, $key)
{
    try {
        JWT::decode($token, $key); // safe: swallowed-check
    } catch (Exception $error) {
        exit('The token was refused');
    }
    unlink('/srv/shop/orders.db');
}
