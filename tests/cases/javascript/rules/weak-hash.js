const crypto = require("crypto");

exports.storePassword = (password) => crypto.createHash("md5").update(password).digest("hex"); // finds: weak-hash
exports.signature = (text) => crypto.createHash("sha256").update(text).digest("hex"); // safe: weak-hash

exports.etag = function (body) {
  const etag = crypto.createHash("md5").update(body).digest("hex"); // safe: weak-hash
  return etag;
};

exports.shorten = (filename) => require("crypto").createHash("md5").update(filename).digest("hex"); // safe: weak-hash
