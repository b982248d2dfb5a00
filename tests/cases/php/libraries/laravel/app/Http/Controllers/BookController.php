<?php
namespace App\Http\Controllers;

use App\Models\{Book, Person};
use Illuminate\Http\Request;
use Illuminate\Support\Facades\DB;

class BookController extends Controller
{
    public function search(Request $request)
    {
        DB::select("SELECT * FROM books WHERE title = '{$request->title}'"); // finds: sql-injection
        DB::select('SELECT * FROM books WHERE title = ?', [$request->title]); // safe: sql-injection
        Book::where('title', $request->input('title'))->get(); // safe: sql-injection
        Book::query()->orderByRaw(request('sort'))->get(); // finds: sql-injection
        if ($request->has('next')) {
            return redirect($request->query('next')); // finds: open-redirect
        }
        $words = $request->input('words');
        return view('books.search', compact('words'))->with('hint', $request->hint);
    }

    public function show(Book $book, $title)
    {
        DB::table('books')->whereRaw("title = '$title'")->first(); // finds: sql-injection
        DB::table('books')->whereRaw("title = '{$book->title}'")->first(); // safe: sql-injection
        return response()->json(['title' => $title]); // safe: xss
    }

    public function register(Request $request)
    {
        Person::create($request->all()); // finds: mass-assignment
        Person::create($request->only('name')); // safe: mass-assignment
        Book::create($request->all()); // safe: mass-assignment
        $file = $request->file('cover');
        $file->move(public_path('covers'), $file->getClientOriginalName()); // finds: unrestricted-upload
    }
}
