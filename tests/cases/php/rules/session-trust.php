<?php
$_SESSION['role'] = $_POST['role']; // finds: session-trust
$_SESSION['page'] = (int) $_POST['page']; // safe: session-trust
