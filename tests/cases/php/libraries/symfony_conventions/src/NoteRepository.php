<?php
namespace App\Repository;

class NoteRepository extends \Doctrine\ORM\EntityRepository
{
    public function sortedBy($field)
    {
        return $this->createQueryBuilder('n')->orderBy("n.$field"); // finds: sql-injection
    }
}
