const express = require("express");

const app = express();

app.get("/grep", (req, res) => {
  new RegExp(req.query.word, "i"); // finds: regex-injection
  new RegExp(req.query.word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"), "i"); // safe: regex-injection
});
