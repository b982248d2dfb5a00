module.exports = single;

function single(code) {
  eval(code); // finds: code-injection
}

single.also = (code) => eval(code); // finds: code-injection
