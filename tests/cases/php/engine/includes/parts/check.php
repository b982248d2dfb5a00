<?php
if (!ctype_alnum($shelf)) {
    die('No such shelf');
}
