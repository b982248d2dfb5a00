const cors = require("cors");
const express = require("express");

const app = express();

app.use(cors({ origin: true, credentials: true })); // finds: permissive-cors
app.use(cors({ origin: "https://shop.example.com", credentials: true })); // safe: permissive-cors

app.use((req, res, next) => {
  res.setHeader("Access-Control-Allow-Origin", req.headers.origin); // finds: permissive-cors
  next();
});
