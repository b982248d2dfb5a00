<?php
function weak_reset()
{
    $token = mt_rand(); // finds: predictable-value
    return $token;
}

function sound_reset()
{
    $token = bin2hex(random_bytes(16)); // safe: predictable-value
    return $token;
}
