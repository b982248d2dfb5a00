<?php
namespace Shop\Storage;

abstract class Table
{
    protected \PDO $pdo;
}
