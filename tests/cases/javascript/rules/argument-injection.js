const { execFile } = require("child_process");
const express = require("express");

const app = express();

app.get("/log", (req, res) => {
  execFile("git", ["log", req.query.branch], () => res.end()); // finds: argument-injection
  execFile("git", ["log", "--", req.query.file], () => res.end()); // safe: argument-injection
  execFile("git", ["log", `--author=${req.query.author}`]); // safe: argument-injection
});
