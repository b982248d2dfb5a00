const crypto = require("crypto");

exports.forgotten = function (user) {
  user.resetToken = Math.random().toString(36).slice(2); // finds: predictable-value
};

exports.invited = function (user) {
  user.inviteToken = crypto.randomBytes(32).toString("hex"); // safe: predictable-value
};

exports.retry = function (again) {
  const delay = 1000 * Math.random(); // safe: predictable-value
  setTimeout(again, delay);
};

exports.invite = () => {
  const sentAt = Date.now(); // safe: predictable-value
  const inviteToken = Date.now().toString(36); // finds: predictable-value
  return { sentAt, inviteToken };
};
