const { exec, execFile, spawn } = require("node:child_process");
const { promisify } = require("util");
const express = require("express");

const app = express();
const run = promisify(exec);

app.post("/ping", async (req, res) => {
  const { host } = req.body;
  exec(`ping -c 1 ${host}`); // finds: command-injection
  await run("ping -c 1 " + host); // finds: command-injection
  spawn("ping", ["-c", "1", host], { shell: true }); // finds: command-injection
  spawn("sh", ["-c", `ping ${host}`]); // finds: command-injection
  execFile("ping", ["-c", "1", "--", host]); // safe: command-injection
  if (!/^[a-z0-9.]+$/.test(host)) return res.sendStatus(400);
  exec(`ping -c 1 ${host}`); // safe: command-injection
});
