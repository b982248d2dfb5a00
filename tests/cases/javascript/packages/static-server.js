const fs = require("fs");
const http = require("http");
const path = require("path");
const url = require("url");

const root = path.resolve("public");
const read = () => {};

http.createServer((req, res) => {
  const { pathname } = new URL(req.url, "http://localhost");
  const name = decodeURIComponent(pathname);
  fs.readFile(path.join(root, pathname), read); // safe: path-traversal
  fs.readFile(path.join(root, name), read); // finds: path-traversal
  fs.readFile(path.join(root, url.parse(req.url).pathname), read); // finds: path-traversal
  fs.readFile(path.join(root, path.normalize("/" + name)), read); // safe: path-traversal
  fs.readFile(path.join(root, name.replace(/^(\.\.[/\\])+/, "")), read); // finds: path-traversal
  fs.readFile(path.join(root, path.normalize(name).replace(/^(\.\.[/\\])+/, "")), read); // safe: path-traversal
  fs.readFile(path.join(root, ...name.split("/").filter((part) => part !== "..")), read); // false-alarm: path-traversal
});

http.createServer((req, res) => {
  const file = path.join(root, req.url);
  if (!file.includes("..")) fs.readFile(file, read); // finds: path-traversal
  if (!path.relative(root, file).includes("..")) fs.readFile(file, read); // safe: path-traversal
  if (!/^\.\./.test(path.relative(root, file))) fs.readFile(file, read); // safe: path-traversal
  if (file.slice(0, root.length + 1) === root + "/") fs.readFile(file, read); // safe: path-traversal
  if (!req.url.split("/").includes("..")) fs.readFile(file, read); // safe: path-traversal
  if (!/(?:^|[\\/])\.\.(?:[\\/]|$)/.test(req.url)) fs.readFile(file, read); // safe: path-traversal
});

http.createServer((req, res) => {
  fs.readdir(path.join(root, path.basename(req.url)), (err, names) => {
    names.forEach((name) => fs.readFile(path.join(root, name), read)); // safe: path-traversal
    res.end(names.map((name) => `<li>${name}</li>`).join("")); // finds: xss
  });
});
