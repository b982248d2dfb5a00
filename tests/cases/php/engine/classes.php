<?php
interface Runner { public function run($command); }

trait Logs
{
    public function log($line) { system("logger $line"); } // finds: command-injection
}

abstract class Tool
{
    const PREFIX = 'nice ';
    protected static $last;

    public function __construct(protected string $option, private string $label = 'tool') {}

    public function option() { return $this->option; }
}

class Lister extends Tool implements Runner
{
    use Logs;

    public function __construct($option)
    {
        parent::__construct(label: 'list', option: $option);
    }

    public function run($command)
    {
        system(self::PREFIX . $this->option()); // finds: command-injection
        system(self::PREFIX . $this->label); // safe: command-injection
        static::$last = $command;
    }

    public static function again() { system(self::$last); } // finds: command-injection

    public function __toString() { return "<b>{$this->option}</b>"; }
}

class Counter
{
    function Counter($start) { $this->start = $start; }
    function show(int $step) { echo $step; } // safe: xss
    function first() { echo $this->start; } // finds: xss
}

enum Order: string
{
    case Up = 'ASC';
    case Down = 'DESC';
}

$lister = new Lister($_GET['option']);
$lister->run($_GET['command']);
$lister?->log($_GET['line']);
Lister::again();
echo $lister; // finds: xss
$counter = new Counter($_GET['start']);
$counter->show($_GET['step']);
$counter->first();
echo Order::from($_GET['order'])->value; // safe: xss

$printer = new class ($_GET['text']) {
    public function __construct(public $text) {}
    public function __invoke() { echo $this->text; } // finds: xss
};
$printer();
$method = 'option';
echo $lister->$method(); // finds: xss
