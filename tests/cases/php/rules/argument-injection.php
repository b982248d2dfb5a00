<?php
$branch = $_GET['branch'];
proc_open(['git', 'log', $branch], [], $pipes); // finds: argument-injection
proc_open(['git', 'log', '--', $branch], [], $pipes); // safe: argument-injection
