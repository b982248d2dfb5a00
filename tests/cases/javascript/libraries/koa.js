const Koa = require("koa");
const Router = require("@koa/router");

const router = new Router();
router.get("/hello/:name", async (ctx) => {
  ctx.body = `<p>${ctx.params.name}</p>`; // finds: xss
  ctx.body = `Hello ${ctx.params.name}`; // safe: xss
  ctx.body = { name: ctx.params.name }; // safe: xss
  ctx.redirect(ctx.request.body.next); // finds: open-redirect
  if (!/^\d+$/.test(ctx.query.sum)) ctx.throw(400);
  eval(ctx.query.sum); // safe: code-injection
});
new Koa().use(router.routes());
