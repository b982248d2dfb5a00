<?php
eval('$total = ' . $_GET['sum'] . ';'); // finds: code-injection
eval('$total = ' . intval($_GET['sum']) . ';'); // safe: code-injection

$action = $_GET['action'];
$action($_GET['value']); // finds: code-injection
call_user_func($action); // finds: code-injection
if (in_array($action, ['strtoupper', 'strtolower'], true)) {
    $action($_GET['value']); // safe: code-injection
}
preg_replace('/(\w+)/e', 'ucfirst("$1")', $_GET['text']); // finds: code-injection
preg_replace('/(\w+)/i', '[$1]', $_GET['text']); // safe: code-injection
file_put_contents('settings.php', "<?php \$title = '{$_POST['title']}';"); // finds: code-injection
file_put_contents('settings.php', '<?php $title = ' . var_export($_POST['title'], true) . ';'); // safe: code-injection
