<?php
header('Access-Control-Allow-Origin: ' . $_SERVER['HTTP_ORIGIN']); // finds: permissive-cors
header('Access-Control-Allow-Origin: *'); // finds: permissive-cors
header('Access-Control-Allow-Origin: https://shop.example.org'); // safe: permissive-cors
