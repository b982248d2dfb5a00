const express = require("express");

const app = express();

function delayed(value) {
  return new Promise((resolve) => {
    setTimeout(() => resolve(value), 10);
  });
}

app.get("/", async (req, res) => {
  eval(await delayed(req.query.code)); // finds: code-injection
  eval(await delayed("1")); // safe: code-injection
  delayed(req.query.code)
    .then((code) => `(${code})`)
    .catch(() => "0")
    .finally(() => res.end())
    .then((code) => eval(code)); // finds: code-injection
  const [first, second] = await Promise.all([delayed("1"), delayed(req.query.code)]);
  eval(first); // safe: code-injection
  eval(second); // finds: code-injection
});
