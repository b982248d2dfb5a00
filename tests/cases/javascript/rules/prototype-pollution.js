const express = require("express");

const app = express();
const settings = {};
const bare = Object.create(null);

function merge(target, source) {
  for (const key in source) {
    if (typeof source[key] === "object") merge(target[key], source[key]);
    else target[key] = source[key]; // finds: prototype-pollution
  }
}

function mergeChecked(target, source) {
  for (const key of Object.keys(source)) {
    if (key === "__proto__" || key === "constructor") continue;
    if (typeof source[key] === "object") mergeChecked(target[key], source[key]);
    else target[key] = source[key]; // safe: prototype-pollution
  }
}

function put(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.reduce((inner, key) => inner[key], object);
  holder[last] = value; // finds: prototype-pollution
}

app.put("/merge", (req, res) => {
  merge({}, req.body);
  mergeChecked({}, req.body);
  put({}, req.body.path, req.body.value);
});

app.put("/:section/:name", (req, res) => {
  const { section, name } = req.params;
  settings[section][name] = req.body.value; // finds: prototype-pollution
  if (Object.hasOwn(settings, section)) settings[section][name] = req.body.value; // safe: prototype-pollution
  if (!["__proto__", "constructor"].includes(section)) settings[section][name] = 1; // safe: prototype-pollution
  bare[section][name] = req.body.value; // safe: prototype-pollution
  settings[name] = req.body.value; // safe: prototype-pollution
});

app.patch("/:section/:name", ({ params, body }, res) => {
  if (params.section in settings) settings[params.section][params.name] = body; // finds: prototype-pollution
});

app.post("/walk", (req, res) => {
  const keys = req.body.path.split(".");
  let [careless, careful] = [settings, settings];
  keys.forEach((key) => {
    if (key.endsWith("!")) careless[key] = req.body.value; // finds: prototype-pollution
    else careless = careless[key];
  });
  for (let i = 0; i < keys.length - 1; i++) {
    if (keys[i] === "__proto__" || keys[i] === "constructor") return;
    careful = careful[keys[i]];
  }
  careful[keys.at(-1)] = req.body.value; // safe: prototype-pollution
});
