<?php
namespace App\Controller;

use App\Entity\Note;
use Doctrine\DBAL\Connection;
use Symfony\Bundle\FrameworkBundle\Controller\AbstractController;
use Symfony\Component\Routing\Attribute\Route;
use Symfony\Component\Yaml\Yaml;

class NoteController extends AbstractController
{
    public function listAction($text)
    {
        $this->getDoctrine()->getRepository(Note::class)->sortedBy($text);
        Yaml::parse($text, Yaml::PARSE_OBJECT); // finds: unsafe-deserialization
        Yaml::parse($text); // safe: unsafe-deserialization
        return $this->render('list.html.twig', ['text' => $text]);
    }

    #[Route('/notes/{id}/{page<\d+>}/{topic}', requirements: ['id' => '\d+'])]
    public function show($id, $page, $topic, Connection $connection)
    {
        $connection->executeQuery("SELECT * FROM notes WHERE id = $id AND page = $page"); // safe: sql-injection
        $connection->executeQuery("SELECT * FROM notes WHERE topic = $topic"); // finds: sql-injection
    }
}
