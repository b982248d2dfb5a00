<?php
$row = $_GET['row'];
if ($row{0} != '#') {
    echo "<p>$row[default]</p>"; // finds: xss
}
