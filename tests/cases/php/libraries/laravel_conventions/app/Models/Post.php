<?php
namespace App\Models;

class Post extends \Illuminate\Database\Eloquent\Model
{
    public function scopeTitled($query, $title)
    {
        return $query->whereRaw("title = '$title'"); // finds: sql-injection
    }

    public function scopeAbout($query, $topic)
    {
        return $query->whereRaw('topic = ?', [$topic]); // safe: sql-injection
    }
}
