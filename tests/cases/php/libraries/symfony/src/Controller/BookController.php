<?php
namespace App\Controller;

use App\Repository\BookRepository;
use Doctrine\DBAL\Connection;
use Symfony\Bundle\FrameworkBundle\Controller\AbstractController;
use Symfony\Component\HttpFoundation\{Request, Response};
use Symfony\Component\Routing\Attribute\Route;

#[Route('/books')]
class BookController extends AbstractController
{
    public function __construct(private readonly Connection $connection) {}

    #[Route('/search', methods: ['GET'])]
    public function search(Request $request, BookRepository $books): Response
    {
        $words = $request->query->get('words');
        $books->named($words);
        $this->connection->fetchOne("SELECT 1 FROM books WHERE title = '$words'"); // finds: sql-injection
        $this->connection->fetchOne('SELECT 1 FROM books WHERE id = ' . $request->query->getInt('id')); // safe: sql-injection
        return $this->render('books/search.html.twig', ['form' => ['words' => $words]]);
    }

    /** @Route("/{title}") */
    public function show(string $title): Response
    {
        return new Response("<h1>$title</h1>"); // finds: xss
    }

    #[Route('/back')]
    public function back(Request $request): Response
    {
        $this->redirectToRoute('books', ['page' => $request->get('page')]); // safe: open-redirect
        return $this->redirect($request->get('to')); // finds: open-redirect
    }
}
