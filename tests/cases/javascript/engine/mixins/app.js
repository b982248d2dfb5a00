const sums = require("./sums");

require("express")().get("/", (req, res) => {
  sums.own(req.query.sum);
  sums.added(req.query.sum);
});
