<?php
$results .= '<p>Nothing for ' . htmlspecialchars($_GET['q']) . '</p>'; // safe: xss
