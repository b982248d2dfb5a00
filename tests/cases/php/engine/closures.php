<?php
function page()
{
    $name = $_GET['name'];
    $taking = function () use ($name) { echo $name; }; // finds: xss
    $leaving = function () { echo $name; }; // safe: xss
    $arrow = fn($before) => print($before . $name); // finds: xss
    $taking();
    $leaving();
    $arrow('Hello ');

    $result = '';
    $setting = function () use (&$result) { $result = $_GET['result']; };
    $setting();
    echo $result; // finds: xss

    echo implode(',', array_map(fn($tag) => "<i>$tag</i>", $_GET['tags'])); // finds: xss
    echo implode(',', array_map(htmlspecialchars(...), $_GET['tags'])); // safe: xss
    call_user_func('shout', $name);
    $function = 'system';
    $function($name); // finds: command-injection
    foreach (lines() as $line) {
        echo $line; // finds: xss
    }
}

function shout() { echo func_get_args()[0]; } // finds: xss
function lines() { yield $_GET['line']; }

page();
$title = $_GET['title'];
$show = function () use ($title) { echo $title; }; // finds: xss
$show();
