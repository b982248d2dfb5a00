<?php
class Books extends CI_Controller
{
    public function search()
    {
        $title = $this->input->get('title');
        $this->db->query("SELECT * FROM books WHERE title = '$title'"); // finds: sql-injection
        $this->db->query('SELECT * FROM books WHERE title = ' . $this->db->escape($title)); // safe: sql-injection
    }
}

class ShelfController extends yii\web\Controller
{
    public function actionShow($name)
    {
        Yii::$app->db->createCommand("SELECT * FROM shelves WHERE name = '$name'"); // finds: sql-injection
        Yii::$app->db->createCommand('SELECT * FROM shelves WHERE name = :name', [':name' => $name]); // safe: sql-injection
        return $this->redirect(Yii::$app->request->get('next')); // finds: open-redirect
    }
}

$app = Slim\Factory\AppFactory::create();
$app->get('/hello/{name}', function ($request, $response, $arguments) {
    $response->getBody()->write("Hello {$arguments['name']}"); // finds: xss
    $response->getBody()->write(htmlspecialchars($request->getQueryParams()['name'])); // safe: xss
    return $response;
});
