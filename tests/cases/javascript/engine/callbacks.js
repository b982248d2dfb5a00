const http = require("http");
const store = require("some-store");

function each(items, visit) {
  for (let i = 0; i < items.length; i++) visit(items[i]);
}

http.createServer(function (request, response) {
  let body = "";
  let finished = false;
  request.on("data", (chunk) => (body += chunk));
  request.on("end", () => {
    finished = true;
    eval(body); // finds: code-injection
  });
  store.open("notes", function (err, notes) {
    if (finished) eval(request.headers.code); // finds: code-injection
    eval(notes); // safe: code-injection
  });
  each([request.headers.one], (code) => eval(code)); // finds: code-injection
  each(["1"], (code) => eval(code)); // safe: code-injection
  request.headers.list.split(",").map((code) => code.trim()).forEach((code) => eval(code)); // finds: code-injection

  const code = request.headers.code;
  first();

  function first() {
    second();
  }

  function second() {
    eval(code); // finds: code-injection
  }
});
