"""JavaScript and TypeScript, with JSX, and the templates that Node's servers render."""

CODE = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
_OWN_TEMPLATES = (".ejs", ".pug", ".jade", ".hbs", ".handlebars", ".mustache", ".njk", ".swig")
PAGES = (".html", ".htm")
"""They are read as Python's templates, unless the tree has scripts and no Python."""
TEMPLATES = (*_OWN_TEMPLATES, *PAGES)
SUFFIXES = (*CODE, *_OWN_TEMPLATES)
