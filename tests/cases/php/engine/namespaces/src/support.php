<?php
namespace Shop\Support;

function run($tool)
{
    exec($tool); // finds: command-injection
}
