const { createCipheriv } = require("crypto");

exports.old = (key) => createCipheriv("aes-128-ecb", key, null); // finds: weak-cipher
exports.sound = (key, iv) => createCipheriv("aes-256-gcm", key, iv); // safe: weak-cipher
