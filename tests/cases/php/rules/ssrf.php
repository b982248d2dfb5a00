<?php
$url = $_GET['url'];
$curl = curl_init();
curl_setopt($curl, CURLOPT_URL, $url); // finds: ssrf
curl_setopt($curl, CURLOPT_URL, 'https://api.example.org/books/' . $url); // safe: ssrf
curl_setopt_array($curl, [CURLOPT_URL => $url]); // finds: ssrf
file_get_contents("http://$url/status"); // finds: ssrf
file_get_contents("http://books.example.org/?q=$url"); // safe: ssrf
if (filter_var($url, FILTER_VALIDATE_URL)) {
    (new GuzzleHttp\Client())->get($url); // finds: ssrf
}
if (parse_url($url, PHP_URL_HOST) === 'books.example.org') {
    curl_init($url); // safe: ssrf
}
$parts = parse_url($url);
if (in_array($parts['host'], ['books.example.org'])) {
    curl_init($url); // safe: ssrf
}
$target = $_POST['feed_url'];
readfile($target); // finds: ssrf
if (parse_url($target, PHP_URL_HOST) === 'books.example.org') {
    readfile($target); // safe: ssrf, path-traversal
}
