const ejs = require("ejs");
const express = require("express");

const app = express();

app.get("/card", (req, res) => {
  ejs.render(`<h1>${req.query.title}</h1>`); // finds: template-injection
  res.send(ejs.render("<h1><%= title %></h1>", { title: req.query.title })); // safe: template-injection, xss
  res.render("card", req.query); // finds: template-injection
  res.render("card", { title: req.query.title }); // safe: template-injection
});
