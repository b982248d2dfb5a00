<?php
function show_menu() {
    global $choice;
    if ($choice) {
        echo htmlspecialchars($choice); // safe: xss
    }
}

$choice = $_GET['choice'];
show_menu();
