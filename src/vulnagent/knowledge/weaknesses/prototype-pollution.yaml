rule: prototype-pollution
title: Prototype pollution
cwe: 1321
severity: high
sources: [remote]
reaches: the key of an object that is then written to
safe_without: [["__proto__"]]
language: javascript

what: Input names a property of an object, and then a property to set on what was found there.
why: >-
  The name `__proto__` finds the prototype that all objects share. What is set on it appears on every object,
  and can switch on an option or a right anywhere in the program.
advice: >-
  Keep the values in a `Map` or in `Object.create(null)`, follow only own properties (`Object.hasOwn`), or refuse
  the keys `__proto__`, `constructor` and `prototype`.

bad: |
  const express = require("express");

  const app = express();
  const settings = {};

  app.put("/settings/:section/:name", (req, res) => {
    settings[req.params.section][req.params.name] = req.body.value;
    res.sendStatus(204);
  });

better: |
  const express = require("express");

  const app = express();
  const settings = {};

  app.put("/settings/:section/:name", (req, res) => {
    if (!Object.hasOwn(settings, req.params.section)) return res.sendStatus(404);
    settings[req.params.section][req.params.name] = req.body.value;
    res.sendStatus(204);
  });
