// threat-model: library
<?php
function identifiers(PDO $pdo, $column, $id, array $ids)
{
    $pdo->query("SELECT `$column` FROM books"); // finds: sql-injection
    $pdo->query('SELECT `' . str_replace('`', '``', $column) . '` FROM books'); // safe: sql-injection
    $pdo->query('SELECT 1 WHERE id IN (' . implode(',', array_filter($ids, 'is_numeric')) . ')'); // safe: sql-injection
    if (intval($id) == $id) {
        $pdo->query("SELECT * FROM books WHERE id = $id"); // finds: sql-injection
    }
    if ((string) (int) $id === $id) {
        $pdo->query("SELECT * FROM books WHERE id = $id"); // safe: sql-injection
    }
}

function commands($address, $file)
{
    exec('git clone ' . escapeshellarg($address)); // finds: argument-injection
    exec('git clone -- ' . escapeshellarg($address)); // safe: argument-injection
    if ($address[0] !== '-') {
        exec('git clone ' . escapeshellarg($address)); // safe: argument-injection
    }
    exec(strtr('identify {file}', ['{file}' => $file])); // finds: command-injection
    mail('help@example.org', 'Hello', 'Hello', '', "-f$address"); // finds: command-injection
}

function markup($text)
{
    echo "<input value='" . htmlspecialchars($text, ENT_COMPAT) . "'>"; // finds: xss
    echo '<input value="' . htmlspecialchars($text, ENT_COMPAT) . '">'; // safe: xss
    echo '<p>' . json_encode($text) . '</p>'; // finds: xss
    echo '<p>' . json_encode($text, JSON_HEX_TAG) . '</p>'; // safe: xss
    echo '<script>let text = ' . json_encode($text) . '</script>'; // safe: xss
}

function paths($name)
{
    readfile('/srv/' . pathinfo($name)['basename']); // safe: path-traversal
    if (!strpos($name, '..')) {
        readfile("/srv/$name"); // finds: path-traversal
    }
    if (!strstr($name, '..')) {
        readfile("/srv/$name"); // safe: path-traversal
    }
    if (strpbrk($name, '/\\') === false) {
        readfile("/srv/$name"); // safe: path-traversal
    }
    if (!in_array('..', explode('/', $name))) {
        readfile("/srv/$name"); // safe: path-traversal
    }
}

function objects($text, $signature)
{
    unserialize(serialize($text)); // safe: unsafe-deserialization
    if (hash_equals(hash_hmac('sha256', $text, getenv('KEY')), $signature)) {
        unserialize($text); // safe: unsafe-deserialization
    }
    if (!preg_match('/^O:\d+/', $text)) {
        unserialize($text); // finds: unsafe-deserialization
    }
}

function documents($xml)
{
    $reader = new XMLReader();
    $reader->XML($xml);
    $reader->setParserProperty(XMLReader::SUBST_ENTITIES, true); // finds: xxe
    if (stripos($xml, '<!DOCTYPE') === false) {
        simplexml_load_string($xml, null, LIBXML_NOENT); // safe: xxe
    }
    libxml_disable_entity_loader(true);
    simplexml_load_string($xml, null, LIBXML_NOENT); // safe: xxe
}

function addresses($ip)
{
    if (filter_var($ip, FILTER_VALIDATE_IP)) {
        curl_init("http://$ip/"); // finds: ssrf
    }
    if (filter_var($ip, FILTER_VALIDATE_IP, FILTER_FLAG_NO_PRIV_RANGE | FILTER_FLAG_NO_RES_RANGE)) {
        curl_init("http://$ip/"); // safe: ssrf
    }
}
