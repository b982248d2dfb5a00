const express = require("express");
const nunjucks = require("nunjucks");

const app = express();
nunjucks.configure("views", { autoescape: true, express: app });

app.use((req, res, next) => {
  res.locals.theme = req.query.theme;
  next();
});
app.get("/", (req, res) => res.render("home", { words: [req.query.word] }));
app.get("/find", (req, res) => res.render("find", { word: req.query.word }));
