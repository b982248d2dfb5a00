<?php
namespace Shop\Other;

function run($tool)
{
    exec(escapeshellarg($tool)); // safe: command-injection
}

function unused($tool)
{
    exec($tool); // safe: command-injection
}
