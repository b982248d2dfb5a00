const errorhandler = require("errorhandler");
const express = require("express");

const app = express();

app.use(errorhandler()); // finds: debug-mode
if (process.env.NODE_ENV === "development") app.use(errorhandler()); // safe: debug-mode
