<?php
function read_form()
{
    extract($_POST); // finds: mass-assignment
    extract($_POST, EXTR_SKIP); // safe: mass-assignment
    extract(['title' => $_POST['title']]); // safe: mass-assignment
    foreach ($_GET as $key => $value) {
        $$key = $value; // finds: mass-assignment
    }
}
