<?php
function new_page()
{
    return ['title' => 'Shop', 'body' => ''];
}

function show_page($page)
{
    echo "<html><title>{$page['title']}</title><body>{$page['body']}</body></html>";
}
