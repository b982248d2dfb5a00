<?php
ini_set('display_errors', 1); // finds: debug-mode
ini_set('display_errors', 0); // safe: debug-mode
