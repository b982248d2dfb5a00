<?php
$host = $_POST['host'];
system('ping -c 1 ' . $host); // finds: command-injection
system('ping -c 1 ' . escapeshellarg($host)); // safe: command-injection
system('ping -c 1 "' . escapeshellarg($host) . '"'); // finds: command-injection
$answer = `dig $host`; // finds: command-injection
$answer = `dig example.org`; // safe: command-injection
shell_exec('ping ' . str_replace(['&&', ';'], '', $host)); // finds: command-injection

if (filter_var($host, FILTER_VALIDATE_IP)) {
    exec("ping $host", $lines, $status); // safe: command-injection
}
$octets = explode('.', $host);
if (is_numeric($octets[0]) && is_numeric($octets[1])) {
    exec("ping 10.0.$octets[0].$octets[1]"); // safe: command-injection
    exec("ping 10.$octets[0].$octets[1].$octets[2]"); // finds: command-injection
}
if (preg_match('/^[a-z0-9.]+$/D', $host)) {
    passthru("host $host"); // safe: command-injection
}
if (preg_match('/^[a-z0-9.]+/', $host)) {
    passthru("host $host"); // finds: command-injection
}
if (preg_match('/(\d+) packets from (.*)/', $_POST['request'], $parts)) {
    system("ping -c $parts[1] localhost"); // safe: command-injection
    system("ping -c 1 $parts[2]"); // finds: command-injection
}
