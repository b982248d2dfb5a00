<?php
add_action('wp_ajax_nopriv_find_book', 'find_book');
add_shortcode('book', function ($attributes) {
    $attributes = shortcode_atts(['colour' => 'red'], $attributes);
    return '<b class="' . $attributes['colour'] . '">Book</b>'; // finds: xss
});
add_shortcode('author', fn($attributes) => '<b class="' . esc_attr($attributes['colour']) . '">'); // safe: xss

function find_book()
{
    global $wpdb;
    $title = sanitize_text_field(wp_unslash($_POST['title']));
    $wpdb->get_results("SELECT * FROM {$wpdb->prefix}books WHERE title = '$title'"); // finds: sql-injection
    $wpdb->get_results($wpdb->prepare("SELECT * FROM {$wpdb->prefix}books WHERE title = %s", $title)); // safe: sql-injection
    $wpdb->query($wpdb->prepare("SELECT * FROM books WHERE id = %d ORDER BY $title", 1)); // finds: sql-injection
    $wpdb->get_var('SELECT 1 FROM books WHERE id = ' . esc_sql($title)); // finds: sql-injection
    $wpdb->get_var('SELECT 1 FROM books WHERE id = ' . absint($title)); // safe: sql-injection
    echo "<p>$title</p>"; // safe: xss
    echo "<input value=\"$title\">"; // finds: xss
    echo '<input value="' . esc_attr($title) . '">'; // safe: xss
    echo '<a href="' . add_query_arg('page', 2) . '">'; // finds: xss
    echo '<a href="' . esc_url(add_query_arg('page', 2)) . '">'; // safe: xss
    update_option('book_banner', $_POST['banner']);
    wp_redirect($_GET['next']); // finds: open-redirect
    wp_safe_redirect($_GET['next']); // safe: open-redirect
}

class Book_Plugin
{
    public function __construct()
    {
        add_action('rest_api_init', [$this, 'routes']);
        add_action('wp_footer', array($this, 'banner'));
    }

    public function routes()
    {
        register_rest_route('books/v1', '/cover', ['methods' => 'GET', 'callback' => [$this, 'cover']]);
    }

    public function cover($request)
    {
        wp_remote_get($request['url']); // finds: ssrf
        wp_safe_remote_get($request->get_param('url')); // safe: ssrf
    }

    public function banner()
    {
        echo get_option('book_banner'); // finds: xss
        echo get_option('blogname'); // safe: xss
    }
}

new Book_Plugin();
