const express = require("express");

const app = express();

function run({ code, fixed = "1" }, ...rest) {
  eval(code); // finds: code-injection
  eval(fixed); // safe: code-injection
  eval(rest[1]); // finds: code-injection
}

function old() {
  eval(arguments[0]); // safe: code-injection
  eval(arguments[1]); // finds: code-injection
}

app.get("/", ({ query: { code, ...others } }, res) => {
  run({ code }, "1", others.more);
  old("1", code);
  const [, second, third = "3"] = [code, "2"];
  eval(second + third); // safe: code-injection
  const options = { ...{ code }, mode: "1" };
  eval(options["code"]); // finds: code-injection
  eval(options?.mode); // safe: code-injection
  let a = code, b = "1";
  [a, b] = [b, a];
  eval(a); // safe: code-injection
  {
    const code = "1";
    eval(code); // safe: code-injection
  }
  switch (code) {
    case "one":
    case "two":
      eval(code); // safe: code-injection
      break;
    default:
      eval(code); // finds: code-injection
  }
});
