const axios = require("axios");
const express = require("express");

const app = express();

app.get("/status", async (req, res) => {
  await axios.get(req.query.url); // finds: ssrf
  await axios({ url: `https://${req.query.service}/health` }); // finds: ssrf
  await fetch(`https://status.example.com/${req.query.service}`); // safe: ssrf
  await axios.post("https://status.example.com/", req.body); // safe: ssrf
  const target = new URL(req.query.url);
  if (target.hostname === "status.example.com") await fetch(target); // safe: ssrf
});
