const util = require("util");
const express = require("express");

const app = express();

function Job(code) {
  this.code = code;
  this.fixed = "1";
}

Job.prototype.run = function () {
  var self = this;
  setTimeout(function () {
    eval(self.code); // finds: code-injection
    eval(self.fixed); // safe: code-injection
  });
};

function Nightly(code) {
  Job.call(this, code);
}
util.inherits(Nightly, Job);

var Report = function () {};
Report.prototype = {
  print: function (code) {
    eval(code); // finds: code-injection
  },
};

function Handlers(reports) {
  this.show = (a, b) => reports.print(a.query.report);
}

app.get("/", (req, res) => new Nightly(req.query.code).run());
app.get("/report", new Handlers(new Report()).show);
