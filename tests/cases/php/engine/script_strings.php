<?php
function for_script($text) {
    return addcslashes($text, "\r\n'\\/");
}

echo "<script>greet('" . for_script($_GET['name']) . "');</script>"; // safe: xss
echo "<p>" . for_script($_GET['name']) . "</p>"; // finds: xss
echo "<script>greet('" . addcslashes($_GET['name'], "'") . "');</script>"; // finds: xss
