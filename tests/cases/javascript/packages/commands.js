// threat-model: library
const { exec } = require("child_process");

exports.port = (port) => {
  if (!parseInt(port, 10)) return;
  exec("lsof -i :" + port); // finds: command-injection
  if (port.search(/\D/) !== -1) return;
  exec("lsof -i :" + port); // safe: command-injection
};

exports.identify = (file) => {
  exec(`identify ${JSON.stringify(file)}`); // finds: command-injection
  exec(`identify "${file.replace(/"/g, '\\"')}"`); // finds: command-injection
  exec(`identify "${file.replace(/(["$`\\])/g, "\\$1")}"`); // safe: command-injection
  exec(`identify ${file.replace(/'/g, "'\\''")}`); // finds: command-injection
  exec(`identify '${file.replace(/'/g, "'\\''")}'`); // safe: command-injection
  exec(`identify '${file.split("'").join("'\\''")}'`); // safe: command-injection
};

const TOOLS = { lint: "eslint", test: "jest" };

exports.tool = (name) => {
  if (TOOLS[name]) exec("npm run " + name); // safe: command-injection
  else exec("npx " + name); // finds: command-injection
};

exports.plugin = (options) => ({
  start() {
    exec("serve " + options.folder); // finds: command-injection
  },
});

exports.fill = (text) => text.replace(/\{\{(.+?)\}\}/g, (whole, code) => eval(code)); // finds: code-injection
exports.later = (callback) => setTimeout(callback, 10); // safe: code-injection

exports.remove = (names) => {
  names.forEach((name) => {
    if (/\W/.test(name)) return;
  });
  exec("rm " + names.join(" ")); // finds: command-injection
  names.forEach((name) => {
    if (/\W/.test(name)) throw new Error("not a name");
  });
  exec("rm " + names.join(" ")); // safe: command-injection
};
