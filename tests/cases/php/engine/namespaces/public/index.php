<?php
use Shop\Storage\{Books, Shelves as Racks};
use function Shop\Support\run;

(new Books())->FIND($_GET['title']);
Racks::count($_GET['shelf']);
run($_GET['tool']);
\Shop\Other\run($_GET['tool']);
SHELL_Exec($_GET['tool']); // finds: command-injection
(new MySQLi())->Query($_GET['sql']); // finds: sql-injection
