<?php
namespace App\Jobs;

class Convert
{
    public function __construct(public string $file) {}

    public function handle()
    {
        exec("ffmpeg -i {$this->file}"); // finds: command-injection
    }
}
