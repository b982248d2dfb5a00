<?php
namespace App\Http\Controllers;

use DB;

class OrderController extends Controller
{
    public function place() // safe: missing-auth-check
    {
        DB::table('orders')->insert(['user_id' => auth()->id()]);
    }

    public function repeat()
    {
        DB::table('orders')->insert(['user_id' => auth()->id()]);
    }

    public function purge() // finds: missing-auth-check
    {
        DB::table('orders')->delete();
    }
}
