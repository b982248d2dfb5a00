const express = require("express");

const app = express();

app.post("/language", (req, res) => {
  req.session.account = req.body.account; // finds: session-trust
  req.session.pageSize = Number(req.body.size); // safe: session-trust
});
