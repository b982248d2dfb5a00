const express = require("express");
const { Pool } = require("pg");

const app = express();
const db = new Pool();

app.post("/join", async (req, res) => {
  await db.query("INSERT INTO members (nickname) VALUES ($1)", [req.body.nickname]);
  res.end();
});

app.post("/tidy", async (req, res) => {
  const { rows } = await db.query("SELECT * FROM members");
  await db.query(`DELETE FROM notes WHERE author = '${rows[0].nickname}'`); // finds: sql-injection
  await db.query(`DELETE FROM notes WHERE since = '${rows[0].joined}'`); // safe: sql-injection
  await db.query("DELETE FROM notes WHERE author = $1", [rows[0].nickname]); // safe: sql-injection
  res.end();
});
