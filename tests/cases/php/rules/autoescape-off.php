<?php
$plain = new Twig\Environment($loader, ['autoescape' => false]); // finds: autoescape-off
$escaping = new Twig\Environment($loader, ['autoescape' => 'html']); // safe: autoescape-off
