const later = (handler) => (a, b, next) => Promise.resolve(handler(a, b)).catch(next);

module.exports = function (server) {
  server.get("/wrapped", later(async (q, r) => eval(q.query.code))); // finds: code-injection
};
