const jwt = require("jsonwebtoken");

exports.careless = function (req, res, next) {
  try {
    jwt.verify(req.headers.authorization, process.env.KEY); // finds: swallowed-check
  } catch (error) {}
  next();
};

exports.careful = function (req, res, next) {
  try {
    jwt.verify(req.headers.authorization, process.env.KEY); // safe: swallowed-check
  } catch (error) {
    return res.sendStatus(401);
  }
  next();
};
