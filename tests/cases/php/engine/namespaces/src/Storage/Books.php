<?php
namespace Shop\Storage;

class Books extends Table
{
    public function find($title)
    {
        return $this->pdo->query("SELECT * FROM books WHERE title = '$title'"); // finds: sql-injection
    }
}
