const { Pool } = require("pg");
const express = require("express");

const app = express();
const pool = new Pool();

function gate(req, res, next) {
  if (!req.session.user) return res.sendStatus(401);
  next();
}

app.post("/shelves", gate, async (req, res) => { // safe: missing-auth-check
  await pool.query("INSERT INTO shelves DEFAULT VALUES");
});

app.post("/shelves/tidy", [gate], async (req, res) => { // safe: missing-auth-check
  await pool.query("UPDATE shelves SET tidy = true");
});

app.delete("/shelves", async (req, res) => { // finds: missing-auth-check
  await pool.query("DELETE FROM shelves");
});
