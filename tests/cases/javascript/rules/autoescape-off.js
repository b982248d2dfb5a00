const nunjucks = require("nunjucks");

nunjucks.configure("views", { autoescape: false }); // finds: autoescape-off
nunjucks.configure("pages", { autoescape: true }); // safe: autoescape-off
