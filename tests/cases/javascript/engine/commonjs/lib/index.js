const run = require("child_process").execSync;

exports.run = (command) => run(command); // finds: command-injection
module.exports.fixed = function () {
  run("uptime"); // safe: command-injection
};
