"""JavaScript and TypeScript, with JSX, and the templates that Node's servers render."""

CODE = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
TEMPLATES = (".ejs", ".pug", ".jade", ".hbs", ".handlebars", ".mustache")
SUFFIXES = (*CODE, *TEMPLATES)
