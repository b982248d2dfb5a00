<?php
setcookie('session', $id, 0, '/', '', true); // finds: cookie-not-httponly
setcookie('session_copy', $id, secure: true, httponly: true); // safe: cookie-not-httponly
