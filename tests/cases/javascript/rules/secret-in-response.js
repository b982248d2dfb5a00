const express = require("express");

const app = express();

app.get("/about", (req, res) => {
  res.json({ key: process.env.STRIPE_SECRET }); // finds: secret-in-response
  res.json({ version: process.env.VERSION }); // safe: secret-in-response
});
