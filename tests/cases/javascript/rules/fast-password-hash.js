const bcrypt = require("bcrypt");
const crypto = require("crypto");
const express = require("express");

const app = express();

app.post("/join", async (req, res) => {
  crypto.createHash("sha256").update(req.body.password).digest("hex"); // finds: fast-password-hash
  await bcrypt.hash(req.body.password, 12); // safe: fast-password-hash
});
