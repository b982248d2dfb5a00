const express = require("express");

const app = express();

app.post("/login", (req, res) => {
  console.log(`login with ${req.body.password}`); // finds: secret-in-log
  console.log(`login of ${req.body.name}`); // safe: secret-in-log
});
