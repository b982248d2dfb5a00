<?php
function shown(PDO $pdo)
{
    try {
        $pdo->query('SELECT 1');
    } catch (PDOException $error) {
        echo 'Failed: ' . $error->getMessage(); // finds: error-exposure
    }
}

function logged(PDO $pdo)
{
    try {
        $pdo->query('SELECT 1');
    } catch (PDOException $error) {
        error_log($error->getMessage());
        echo 'Failed'; // safe: error-exposure
    }
}

shown($pdo);
logged($pdo);
mysqli_query($link, 'SELECT 1') or die(mysqli_error($link)); // finds: error-exposure
