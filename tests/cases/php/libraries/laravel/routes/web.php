<?php
use App\Http\Controllers\{BookController, OrderController};
use Illuminate\Support\Facades\Route;

Route::get('/books', [BookController::class, 'search']);
Route::get('/books/{title}', 'BookController@show');
Route::post('/people', [BookController::class, 'register']);
Route::get('/hello/{name}', fn($name) => "<h1>Hello $name</h1>"); // finds: xss
Route::get('/page/{number}', fn(int $number) => "<h1>Page $number</h1>"); // safe: xss

Route::middleware('auth')->prefix('orders')->group(function () {
    Route::post('/', [OrderController::class, 'place']);
    Route::post('/repeat', [OrderController::class, 'repeat']);
});
Route::delete('/orders', [OrderController::class, 'purge']);
