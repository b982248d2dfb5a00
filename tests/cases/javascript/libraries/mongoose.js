const bcrypt = require("bcrypt");
const express = require("express");
const { Schema, model } = require("mongoose");

const app = express();
const people = new Schema({ name: String, password: String });
people.pre("save", async function () {
  this.password = await bcrypt.hash(this.password, 10);
});
const Person = model("Person", people);
const Post = model("Post", new Schema({ title: String, author: String }));

app.post("/join", async (req, res) => {
  await Person.findOne({ name: req.body.name }); // finds: nosql-injection
  await Person.findOne({ name: { $eq: req.body.name } }); // safe: nosql-injection
  await Person.findOne({ name: req.body.name.trim().toLowerCase() }); // safe: nosql-injection
  await Person.find({ name: { $regex: req.body.name } }); // finds: regex-injection
  await Person.create({ password: req.body.password }); // safe: plaintext-password
});

app.put("/posts/:id", require("passport").authenticate("jwt"), async (req, res) => {
  const post = await Post.findById(req.params.id); // finds: idor
  Object.assign(post, req.body); // finds: mass-assignment
});

app.get("/people/:name", require("passport").authenticate("jwt"), async (req, res) => {
  await Person.findOne({ username: req.params.name }); // safe: idor
});
