<?php
$title = $_POST['title'];
$number = (int) $_POST['number'];
