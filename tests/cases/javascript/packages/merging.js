// threat-model: library
const isSafe = (key) => key !== "__proto__" && key !== "constructor";

exports.defaults = function defaults(target, source) {
  Object.keys(source).forEach((key) => {
    if (typeof target[key] === "object") return defaults(target[key], source[key]);
    target[key] = source[key]; // finds: prototype-pollution
  });
};

exports.filtered = function filtered(target, source) {
  Object.keys(source).filter(isSafe).forEach((key) => {
    if (typeof target[key] === "object") return filtered(target[key], source[key]);
    target[key] = source[key]; // safe: prototype-pollution
  });
};

exports.switched = function switched(target, source) {
  for (const key in source) {
    switch (key) {
      case "__proto__":
      case "constructor":
        continue;
    }
    if (typeof source[key] === "object") switched(target[key], source[key]);
    else target[key] = source[key]; // safe: prototype-pollution
  }
};

exports.firstOnly = (object, path, value) => {
  const keys = path.split("."), last = keys.pop();
  if (keys[0] === "__proto__") return;
  for (const key of keys) object = object[key];
  object[last] = value; // finds: prototype-pollution
  delete object[last]; // misses: prototype-pollution
};

exports.matched = (object, path, value) => {
  const keys = path.split("."), last = keys.pop();
  for (const key of keys) {
    if (/^(__proto__|constructor)$/.test(key)) return;
    object = object[key];
  }
  object[last] = value; // safe: prototype-pollution
};
