const fs = require("fs");

exports.careless = function (text) {
  if (!fs.existsSync("/tmp/report")) fs.writeFileSync("/tmp/report", text); // finds: check-then-use
};

exports.careful = function (text) {
  fs.writeFileSync("/tmp/report", text, { flag: "wx" }); // safe: check-then-use
};
