export default function sum(a, b) {
  b.json(eval(a.body.sum)); // finds: code-injection
}
