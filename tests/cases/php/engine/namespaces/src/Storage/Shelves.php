<?php
namespace Shop\Storage;

function system($text)
{
    return strlen($text);
}

class Shelves
{
    public static function count($name)
    {
        system($name); // safe: command-injection
        \system($name); // finds: command-injection
    }
}
