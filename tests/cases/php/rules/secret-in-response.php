<?php
$settings = parse_ini_file('/etc/shop.ini');
echo json_encode(['key' => $settings['secret_key']]); // finds: secret-in-response
echo json_encode(['name' => $settings['shop_name']]); // safe: secret-in-response
