<?php
function show_filter()
{
    global $filter, $size;
    echo $filter; // finds: xss
    echo $size; // safe: xss
    echo $GLOBALS['filter']; // finds: xss
    echo $other; // safe: xss
}

function read_order()
{
    global $order;
    $order = $_GET['order'];
}

function remember($value = null)
{
    static $kept;
    if ($value) {
        $kept = $value;
    }
    return $kept;
}

function fill(&$into) { $into = $_GET['text']; }
function tidy(&$text) { $text = htmlspecialchars($text); }
function tidy_copy($row) { $row['name'] = htmlspecialchars($row['name']); }

function unset_flag($row)
{
    if ($row) {
        $found = true;
    }
    if (!$found) {
        echo $_GET['missing']; // finds: xss
    }
}

$filter = $other = $_GET['filter'];
$size = $_GET['size'];
$size = (int) $size;
show_filter();
read_order();
echo $order; // finds: xss
remember($_GET['kept']);
echo remember(); // finds: xss
unset_flag($row);

fill($text);
echo $text; // finds: xss
tidy($text);
echo $text; // safe: xss

$first = 'fixed';
$second = &$first;
$second = $_GET['alias'];
echo $first; // finds: xss

$row = ['name' => $_GET['name'], 'city' => 'Ghent'];
$copy = $row;
$copy['name'] = 'nobody';
tidy_copy($row);
echo $row['name']; // finds: xss
echo $copy['name'], $row['city']; // safe: xss
['name' => $name, 'city' => $city] = $row;
echo $name; // finds: xss
echo $city; // safe: xss
list(, $last) = ['fixed', $_GET['last']];
echo $last; // finds: xss

$form = $_POST;
foreach ($form as &$field) {
    $field = htmlspecialchars($field);
}
echo $form['title']; // safe: xss
$_GET['page'] = intval($_GET['page']);
echo $_GET['page']; // safe: xss
$_GET['sort'] = trim($_GET['sort']);
echo $_GET['sort']; // finds: xss

$which = 'last';
echo $$which; // finds: xss
