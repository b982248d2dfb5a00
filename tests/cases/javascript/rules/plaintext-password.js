const bcrypt = require("bcrypt");
const { Pool } = require("pg");
const express = require("express");

const app = express();
const pool = new Pool();

app.post("/join", async (req, res) => {
  const { name, password } = req.body;
  await pool.query("INSERT INTO people VALUES ($1, $2)", [name, password]); // finds: plaintext-password
  const hash = await bcrypt.hash(password, 12);
  await pool.query("INSERT INTO people VALUES ($1, $2)", [name, hash]); // safe: plaintext-password
});
