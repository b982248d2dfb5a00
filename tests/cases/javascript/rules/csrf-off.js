const lusca = require("lusca");
const express = require("express");

const app = express();

app.use(lusca({ csrf: false })); // finds: csrf-off
app.use(lusca({ csrf: true })); // safe: csrf-off
