const jwt = require("jsonwebtoken");
const session = require("express-session");

exports.sessions = session({ secret: "a quiet walk" }); // finds: hardcoded-credential
exports.issue = (id) => jwt.sign({ id }, "k8s-Tr0ub4dor"); // finds: hardcoded-credential
exports.issueWell = (id) => jwt.sign({ id }, process.env.JWT_SECRET); // safe: hardcoded-credential
exports.database = { user: "shop", password: "s3cr3t-Sh0p" }; // finds: hardcoded-credential
exports.labels = { password: "Your password" }; // safe: hardcoded-credential
