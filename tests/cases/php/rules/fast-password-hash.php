<?php
$digest = hash('sha256', $_POST['password']); // finds: fast-password-hash
$digest = hash('sha256', $_POST['document']); // safe: fast-password-hash
