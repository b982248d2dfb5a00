const express = require("express");

const app = express();

app.post("/login", (req, res) => {
  res.cookie("session", issue(), { httpOnly: true }); // finds: cookie-not-secure
  res.cookie("token", issue(), { httpOnly: true, secure: true }); // safe: cookie-not-secure
});
