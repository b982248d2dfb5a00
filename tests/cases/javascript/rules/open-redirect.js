const express = require("express");

const app = express();

app.get("/continue", (req, res) => {
  const { next } = req.query;
  res.redirect(next); // finds: open-redirect
  res.redirect(`/search?q=${next}`); // safe: open-redirect
  if (next.startsWith("/")) res.redirect(302, next); // finds: open-redirect
  if (next.startsWith("/") && !next.startsWith("//")) res.redirect(next); // safe: open-redirect
  res.redirect(req.originalUrl); // safe: open-redirect
});
