const express = require("express");

const app = express();

app.get("/", (req, res) => {
  const page = { title: "Search", word: req.query.word, words: [{ text: req.query.word }] };
  res.render("search", page);
  res.render("mail/letter", page);
  res.render("list.hbs", page);
});
