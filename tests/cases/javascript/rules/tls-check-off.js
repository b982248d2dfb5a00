const https = require("https");

exports.careless = new https.Agent({ rejectUnauthorized: false }); // finds: tls-check-off
exports.careful = new https.Agent({ rejectUnauthorized: true }); // safe: tls-check-off
process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0"; // finds: tls-check-off

exports.agent = (options) => {
  const settings = {};
  if (options.allowSelfSigned) settings.rejectUnauthorized = false; // safe: tls-check-off
  return settings;
};
