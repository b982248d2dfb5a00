<p>{{ name }}</p> {# finds: xss #}
<p>{{ name|e }}</p> {# safe: xss #}
