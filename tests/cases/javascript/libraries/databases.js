const { PrismaClient } = require("@prisma/client");
const { MongoClient } = require("mongodb");
const { Sequelize } = require("sequelize");
const sqlite3 = require("sqlite3").verbose();
const knex = require("knex")({ client: "pg" });
const models = require("./models");
const express = require("express");

const app = express();
const [prisma, sequelize, lite] = [new PrismaClient(), new Sequelize(), new sqlite3.Database("shop.db")];
let books;
MongoClient.connect(process.env.MONGO, (err, client) => (books = client.db().collection("books")));

app.post("/", async (req, res) => {
  const { title } = req.body;
  await prisma.$queryRawUnsafe(`SELECT * FROM books WHERE title = '${title}'`); // finds: sql-injection
  await prisma.$queryRaw`SELECT * FROM books WHERE title = ${title}`; // safe: sql-injection
  await sequelize.query(title); // finds: sql-injection
  await sequelize.query("SELECT * FROM books WHERE title = ?", { replacements: [title] }); // safe: sql-injection
  await models.sequelize.query(`SELECT * FROM books WHERE title = '${title}'`); // finds: sql-injection
  await models.Book.findOne({ where: { title } }); // safe: nosql-injection
  await knex("books").whereRaw(`title = '${title}'`); // finds: sql-injection
  await knex("books").where({ title }); // safe: sql-injection
  await books.find({ title }).toArray(); // finds: nosql-injection
  lite.run("INSERT INTO reviews (text) VALUES (?)", [req.body.text]);
  lite.all("SELECT * FROM reviews", (err, rows) => {
    res.send(rows); // safe: xss
    res.send(rows.map((row) => `<p>${row.text}</p>`).join("")); // finds: xss
  });
});
