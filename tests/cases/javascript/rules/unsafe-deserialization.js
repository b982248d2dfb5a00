const serialize = require("node-serialize");
const express = require("express");

const app = express();

app.get("/basket", (req, res) => {
  const text = Buffer.from(req.cookies.basket, "base64").toString();
  serialize.unserialize(text); // finds: unsafe-deserialization
  JSON.parse(text); // safe: unsafe-deserialization
});
