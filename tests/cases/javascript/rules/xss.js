const escapeHtml = require("escape-html");
const express = require("express");

const app = express();
const ENTITIES = { "<": "&lt;", ">": "&gt;", '"': "&quot;", "&": "&amp;" };

app.get("/hello/:name", (req, res) => {
  const { name } = req.params;
  res.send(`<p>Hello ${name}</p>`); // finds: xss
  res.status(404).send(req.query.page); // finds: xss
  res.send(`<p>Hello ${escapeHtml(name)}</p>`); // safe: xss
  res.send(`<a href=${escapeHtml(name)}>home</a>`); // finds: xss
  res.send("<p>" + name.replace(/[<>"&]/g, (c) => ENTITIES[c]) + "</p>"); // safe: xss
  res.send("<p>" + name.replace("<", "&lt;").replace(">", "&gt;") + "</p>"); // finds: xss
  res.send({ name }); // safe: xss
  res.send(req.body); // safe: xss
  res.json(name); // safe: xss
});
