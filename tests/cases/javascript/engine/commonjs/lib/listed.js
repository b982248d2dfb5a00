const { exec } = require("child_process");

module.exports = {
  exec(command) {
    exec(command); // finds: command-injection
  },
};
