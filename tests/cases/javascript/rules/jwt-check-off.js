const jwt = require("jsonwebtoken");
const express = require("express");

const app = express();

app.get("/me", (req, res) => {
  jwt.decode(req.headers.authorization); // finds: jwt-check-off
  jwt.verify(req.headers.authorization, process.env.KEY, { algorithms: ["HS256", "none"] }); // finds: jwt-check-off
  jwt.verify(req.headers.authorization, process.env.KEY, { algorithms: ["HS256"] }); // safe: jwt-check-off
});
