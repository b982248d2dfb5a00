const Sums = module.exports;

require("./more")(Sums);

Sums.own = (sum) => eval(sum); // finds: code-injection
Sums.unused = (sum) => eval(sum); // safe: code-injection
