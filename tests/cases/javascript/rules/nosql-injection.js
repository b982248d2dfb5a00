const mongoose = require("mongoose");
const express = require("express");

const app = express();
const Coupon = mongoose.model("Coupon", new mongoose.Schema({ code: String }));

app.post("/coupon/:code", async (req, res) => {
  const { code } = req.body;
  await Coupon.findOne({ code }); // finds: nosql-injection
  await Coupon.findOne({ code: String(code) }); // safe: nosql-injection
  await Coupon.findOne({ code: req.params.code }); // safe: nosql-injection
  await Coupon.find({ $where: `this.code == '${req.params.code}'` }); // finds: nosql-injection
  if (typeof code !== "string") return res.sendStatus(400);
  res.send(await Coupon.findOne({ code })); // safe: nosql-injection, xss
});
