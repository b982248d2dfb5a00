<?php
mail('shop@example.org', 'Question', $_POST['text'], 'From: ' . $_POST['from']); // finds: header-injection
$from = str_replace(["\r", "\n"], '', $_POST['from']);
mail('shop@example.org', 'Question', $_POST['text'], "From: $from"); // safe: header-injection
