<?php
namespace App\Models;

use Illuminate\Database\Eloquent\Model;

class Book extends Model
{
    protected $fillable = ['title'];
}

class Person extends Model
{
    protected $guarded = [];
}
