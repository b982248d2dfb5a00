const fs = require("fs");
const { ApolloServer } = require("@apollo/server");
const express = require("express");
const { Hono } = require("hono");

const app = express();
let hits = 0;

app.param("name", (req, res, next, name) => fs.readFileSync(name)); // finds: path-traversal

app.post("/upload", (req, res) => {
  hits += 1; // safe: unlocked-update
  fs.unlinkSync(req.files.photo.path); // safe: path-traversal
  req.files.forEach((file) => fs.renameSync(file.path, `up/${file.originalname}`)); // finds: path-traversal
  res.header("Access-Control-Allow-Origin", req.headers.origin); // finds: permissive-cors
  res.attachment("echo.txt").send(`Got ${req.body.text}`); // safe: xss
});

new Hono().get("/", (c) => c.html(`<p>${c.req.query("q")}</p>`)); // finds: xss
new ApolloServer({ resolvers: { Query: { file: (parent, { name }) => fs.readFileSync(name) } } }); // finds: path-traversal
exports.handler = async (event, context) => eval(event.queryStringParameters.sum); // finds: code-injection

global.pool = require("mysql").createPool({});
app.set("builder", require("knex")({}));
app.get("/shared", (req, res) => {
  pool.query(`CALL find(${req.query.n})`); // finds: sql-injection
  req.app.get("builder").raw(`CALL find(${req.query.n})`); // finds: sql-injection
});
