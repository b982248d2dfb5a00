const express = require("express");
const passport = require("passport");
const { Strategy } = require("passport-local");
const db = require("./models");

const app = express();
const loggedIn = passport.authenticate("session");

passport.use(new Strategy((name, password, done) => db.sequelize.query(`SELECT * FROM c WHERE n = '${name}'`))); // finds: sql-injection

app.post("/join", async (req, res) => {
  await db.Customer.create(req.body); // finds: mass-assignment
  await db.Customer.create({ name: req.body.name, role: req.body.role }); // finds: mass-assignment
  await db.Customer.create({ password: req.body.password }); // finds: plaintext-password
});

app.get("/orders/:id", loggedIn, async (req, res) => {
  res.json(await db.Order.findByPk(req.params.id)); // finds: idor
});

app.get("/invoices/:id", loggedIn, async (req, res) => {
  const invoice = await db.Invoice.findByPk(req.params.id); // safe: idor
  if (invoice.customerId !== req.user.id) return res.sendStatus(403);
  res.json(invoice);
});

app.get("/books/:id", loggedIn, async (req, res) => {
  res.json(await db.Book.findByPk(req.params.id)); // safe: idor
});
