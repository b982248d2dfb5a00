<?php
function store_login($password)
{
    $digest = md5($password); // finds: weak-hash
    $digest = password_hash($password, PASSWORD_DEFAULT); // safe: weak-hash
}

function avatar_of($email)
{
    return 'https://www.gravatar.com/avatar/' . md5($email); // safe: weak-hash
}
