<?php
namespace App\Http\Controllers;

use App\Jobs\Convert;
use App\Models\Post;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\DB;

class PostController
{
    public function index(Request $request)
    {
        Post::about($request->topic)->get();
        Post::where('shown', true)->titled($request->title)->get();
        Post::when($request->order, fn($query, $order) => $query->orderByRaw($order)); // finds: sql-injection
        return view('index')->withTerm($request->term);
    }

    public function show($id)
    {
        return DB::select("select * from posts where id = $id"); // safe: sql-injection
    }

    public function store(Request $request)
    {
        $data = $request->validate(['title' => 'required', 'count' => 'required|integer', 'way' => ['in:asc,desc']]);
        DB::select("select * from posts limit {$data['count']}"); // safe: sql-injection
        DB::select("select * from posts order by id {$request->way}"); // safe: sql-injection
        DB::select("select * from posts where title = '{$request->title}'"); // finds: sql-injection
        Convert::dispatch($request->clip);
    }
}
