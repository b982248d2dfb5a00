const mysql = require("mysql2");
const express = require("express");

const app = express();
const db = mysql.createPool({ host: "db" });

app.get("/books", (req, res) => {
  db.query("SELECT * FROM books WHERE title = '" + req.query.title + "' LIMIT " + 10); // finds: sql-injection
  db.query("SELECT * FROM books WHERE title = ?", [req.query.title]); // safe: sql-injection
  db.query(`SELECT * FROM books WHERE title = ${db.escape(req.query.title)}`); // safe: sql-injection
  db.query(`SELECT * FROM books LIMIT ${parseInt(req.query.limit, 10)}`); // safe: sql-injection
  db.query({ sql: `SELECT * FROM books ORDER BY ${req.query.sort}` }); // finds: sql-injection
  const order = ["title", "year"].includes(req.query.order) ? req.query.order : "title";
  db.query(`SELECT * FROM books ORDER BY ${order}`); // safe: sql-injection
  let query = `SELECT * FROM books WHERE author = '${req.body._author}' LIMIT `;
  const size = 20;
  query += size;
  db.query(query); // finds: sql-injection
});
