const xpath = require("xpath");
const { catalogue } = require("shop");
const express = require("express");

const app = express();

app.get("/book", (req, res) => {
  xpath.select(`//book[title='${req.query.title}']`, catalogue); // finds: xpath-injection
  xpath.select(`//book[year=${Number(req.query.year)}]`, catalogue); // safe: xpath-injection
});
