<?php
if ($_COOKIE['role'] == 'admin') { // finds: client-side-trust
    show_accounts();
}
if ($_SESSION['role'] == 'admin') { // safe: client-side-trust
    show_accounts();
}
