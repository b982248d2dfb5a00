<?php
preg_match('/' . $_GET['word'] . '/i', $text); // finds: regex-injection
preg_match('/' . preg_quote($_GET['word'], '/') . '/i', $text); // safe: regex-injection
