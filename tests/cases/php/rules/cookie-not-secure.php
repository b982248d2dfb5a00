<?php
setcookie('session', $id, 0, '/', '', false, true); // finds: cookie-not-secure
setcookie('session_copy', $id, ['secure' => true, 'httponly' => true]); // safe: cookie-not-secure
