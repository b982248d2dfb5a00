<?php
$words = str_replace('<script>', '', $_GET['q']);
$results .= "<p>Nothing for {$words}</p>"; // finds: xss
