<?php
require 'lib.php';
$theme = 'plain';
load_theme();
clear_cache();
