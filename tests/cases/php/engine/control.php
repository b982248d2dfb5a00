<?php
$sort = $_GET['sort'];
echo match ($sort) { 'new', 'old' => $sort, default => 'new' }; // safe: xss
echo match ($sort) { 'new' => 'new', default => $sort }; // finds: xss
echo $sort === 'new' ? $sort : 'old'; // safe: xss
echo $sort ?: 'old'; // finds: xss
echo $sort + 1, $sort * $_GET['count']; // safe: xss

echo // finds: xss
    <<<HTML
    <p>{$_GET['heading']}</p>
    HTML;
$note = <<<'TEXT'
    $sort
    TEXT;
echo $note; // safe: xss
?>
<?php if (is_numeric($sort)): ?>
    <?= $sort // safe: xss ?>
<?php elseif ($sort != ''): ?>
    <?= $sort // finds: xss ?>
<?php else: ?>
    <?= $sort // safe: xss ?>
<?php endif; ?>
<?php foreach ($_GET as $key => $value): ?>
    <?= $key // finds: xss ?>
<?php endforeach ?>
<?php
while (true) {
    switch ($sort) {
        case 'new':
            break 2;
        default:
            continue 2;
    }
}
echo $sort; // safe: xss

$id = $_GET['id'];
if (!ctype_digit($id)) goto done;
echo $id; // safe: xss
done:
echo $id; // finds: xss
is_numeric($id) or die('Not a number');
echo $id; // safe: xss
