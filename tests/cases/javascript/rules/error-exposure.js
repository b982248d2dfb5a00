const shop = require("shop");
const express = require("express");

const app = express();

app.get("/stock", async (req, res) => {
  try {
    res.json(await shop.stock());
  } catch (error) {
    res.status(500).json({ trace: error.stack }); // finds: error-exposure
  }
});

app.get("/orders", async (req, res) => {
  shop.orders().catch((error) => {
    console.error(error);
    res.status(500).json({ message: "Try again later" }); // safe: error-exposure
  });
});
