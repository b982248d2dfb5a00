<?php
function show_title()
{
    global $title, $count;
    echo $title; // finds: xss
    echo $count; // safe: xss
}

function show_heading()
{
    show_title();
}

function load_theme()
{
    global $theme;
    include "themes/$theme.php"; // safe: file-inclusion
}

function save_settings()
{
    $GLOBALS['folder'] = $_POST['folder'];
}

function clear_cache()
{
    unlink($GLOBALS['folder'] . '/pages'); // finds: path-traversal
    unlink($GLOBALS['folder'] . '/the same flaw');
}
