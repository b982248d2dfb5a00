<?php
error_log("Login of {$_POST['name']} with {$_POST['password']}"); // finds: secret-in-log
error_log("Login of {$_POST['name']}"); // safe: secret-in-log
