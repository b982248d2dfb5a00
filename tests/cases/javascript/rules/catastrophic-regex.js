const express = require("express");

const app = express();

app.get("/check", (req, res) => {
  /^(?<words>\w+\s?)+$/.test(req.query.title); // finds: catastrophic-regex
  /^\w+(\s\w+)*$/.test(req.query.title); // safe: catastrophic-regex
  req.query.title.match(/^(a+)+$/); // finds: catastrophic-regex
});
