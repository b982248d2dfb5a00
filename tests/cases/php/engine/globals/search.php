<?php
require 'lib.php';
$title = $_GET['title'];
$count = (int) $_GET['count'];
$theme = $_GET['theme']; // this page never loads it
show_heading();
save_settings();
