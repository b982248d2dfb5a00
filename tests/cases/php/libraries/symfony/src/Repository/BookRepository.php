<?php
namespace App\Repository;

use Doctrine\Bundle\DoctrineBundle\Repository\ServiceEntityRepository;

class BookRepository extends ServiceEntityRepository
{
    public function named($title)
    {
        $this->createQueryBuilder('b')->where("b.title = '$title'"); // finds: sql-injection
        $this->createQueryBuilder('b')->where('b.title = :title')->setParameter('title', $title); // safe: sql-injection
        $this->getEntityManager()->createQuery("SELECT b FROM Book b WHERE b.title = '$title'"); // finds: sql-injection
    }
}
