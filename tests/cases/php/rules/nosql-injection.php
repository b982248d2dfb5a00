<?php
$people = (new MongoDB\Client())->shop->people;
$people->findOne(['name' => $_POST['name']]); // finds: nosql-injection
$people->findOne(['name' => (string) $_POST['name']]); // safe: nosql-injection
