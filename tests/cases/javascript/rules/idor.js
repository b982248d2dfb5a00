const { Pool } = require("pg");
const passport = require("passport");
const express = require("express");

const app = express();
const pool = new Pool();
const loggedIn = passport.authenticate("jwt");

app.get("/notes", loggedIn, async (req, res) => {
  res.json(await pool.query("SELECT * FROM notes WHERE user_id = $1", [req.user.id]));
});

app.delete("/notes/:id", loggedIn, async (req, res) => {
  await pool.query("DELETE FROM notes WHERE id = $1", [req.params.id]); // finds: idor
});

app.delete("/own/:id", loggedIn, async (req, res) => {
  await pool.query("DELETE FROM notes WHERE id = $1 AND user_id = $2", [req.params.id, req.user.id]); // safe: idor
});
