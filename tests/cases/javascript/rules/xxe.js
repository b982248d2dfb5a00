const libxmljs = require("libxmljs");
const express = require("express");

const app = express();

app.post("/import", (req, res) => {
  libxmljs.parseXml(req.files.books.data.toString("utf8"), { noent: true }); // finds: xxe
  libxmljs.parseXml(req.files.books.data.toString("utf8")); // safe: xxe
});
