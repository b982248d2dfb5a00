const express = require("express");

const app = express();

app.post("/login", (req, res) => {
  res.cookie("session", issue(), { secure: true }); // finds: cookie-not-httponly
  res.cookie("token", issue(), { httpOnly: true, secure: true }); // safe: cookie-not-httponly
  res.cookie("theme", "dark"); // safe: cookie-not-httponly
});
