const vm = require("vm");
const express = require("express");

const app = express();

app.post("/sum", (req, res) => {
  eval(req.body.formula); // finds: code-injection
  new Function("x", `return ${req.body.formula}`); // finds: code-injection
  vm.runInNewContext(req.body.formula); // finds: code-injection
  JSON.parse(req.body.formula); // safe: code-injection
  eval(`1 + ${Number(req.body.term)}`); // safe: code-injection
  setTimeout(() => res.json(req.body), 10); // safe: code-injection
});
