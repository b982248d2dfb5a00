<?php
$results .= '<p>Nothing for ' . $_GET['q'] . '</p>'; // finds: xss
