const fs = require("fs");
const path = require("path");
const express = require("express");

const app = express();
const ROOT = path.join(__dirname, "manuals");

app.get("/plain", (req, res) => {
  fs.readFileSync(path.join(ROOT, req.query.name)); // finds: path-traversal
  fs.promises.readFile(path.join(ROOT, path.basename(req.query.name))); // safe: path-traversal
  res.sendFile(req.query.name); // finds: path-traversal
  res.sendFile(req.query.name, { root: ROOT }); // safe: path-traversal
});

app.get("/prefix", (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (file.startsWith(ROOT)) fs.createReadStream(file); // finds: path-traversal
  if (file.startsWith(ROOT + path.sep)) fs.createReadStream(file); // safe: path-traversal
  if (!path.relative(ROOT, file).startsWith("..")) fs.createReadStream(file); // safe: path-traversal
});

app.get("/dots", (req, res) => {
  const name = req.query.name;
  if (name.indexOf("..") !== -1) return res.sendStatus(400);
  fs.createReadStream(path.join(ROOT, name)); // safe: path-traversal
  fs.createReadStream(path.join(ROOT, decodeURIComponent(name))); // finds: path-traversal
});
