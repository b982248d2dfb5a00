// threat-model: library
<?php
class Select
{
    public function page($count, $start)
    {
        $limit = 'LIMIT ' . $count; // finds: sql-injection
        $offset = 'OFFSET ' . (int) $start; // safe: sql-injection
        return "SELECT * FROM books $limit $offset";
    }

    private function unused($command)
    {
        system($command); // safe: command-injection
    }
}
