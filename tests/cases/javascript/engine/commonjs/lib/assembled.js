const tools = (module.exports = {});

tools.inner = (code) => eval(code); // finds: code-injection
tools.outer = function (code) {
  this.inner(code);
};
