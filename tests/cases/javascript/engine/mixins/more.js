module.exports = function (Sums) {
  Sums.added = (sum) => eval(sum); // finds: code-injection
};
