const fastify = require("fastify")();

fastify.get("/hello", { schema: {} }, async (request, reply) => {
  reply.send(`Hello ${request.query.name}`); // safe: xss
  reply.type("text/html").send(`Hello ${request.query.name}`); // finds: xss
});

fastify.register(async (scope) => {
  scope.route({ method: "POST", url: "/sum", handler: (q) => eval(q.body.sum) }); // finds: code-injection
});
