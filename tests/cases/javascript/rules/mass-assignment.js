const mongoose = require("mongoose");
const express = require("express");

const app = express();
const Profile = mongoose.model("Profile");

app.post("/join", async (req, res) => {
  await Profile.create(req.body); // finds: mass-assignment
  await new Profile({ ...req.body, joined: Date.now() }).save(); // finds: mass-assignment
  await Profile.create({ city: req.body.city }); // safe: mass-assignment
});
