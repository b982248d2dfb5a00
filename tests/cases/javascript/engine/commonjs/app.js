const express = require("express");

const app = express();
const listed = require("./lib/listed");
const { run, fixed } = require("./lib");
const single = require("./lib/single.js");
const assembled = require("./lib/assembled");

app.get("/", (req, res) => {
  listed.exec(req.query.a);
  run(req.query.b);
  fixed(req.query.c);
  single(req.query.d);
  single.also(req.query.e);
  assembled.outer(req.query.f);
});
require("./routes")(app);
