<?php
use Firebase\JWT\JWT;

$claims = JWT::decode($token, $key, ['HS256', 'none']); // finds: jwt-check-off
$claims = JWT::decode($token, $key, ['HS256']); // safe: jwt-check-off
