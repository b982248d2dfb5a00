const params = new URL(window.location).searchParams;
const box = document.getElementById("box");
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const escapeAll = (text) => text.replace(/[&<>"]/g, (character) => ENTITIES[character] || character);
const escapeTags = (text) => text.replace(/</g, "&lt;").replace(/>/g, "&gt;");

box.innerHTML = `<p>${escapeTags(params.get("a"))}</p>`; // safe: dom-xss
box.innerHTML = `<p title="${escapeTags(params.get("a"))}">`; // finds: dom-xss
box.innerHTML = `<p title="${escapeAll(params.get("a"))}">`; // safe: dom-xss

document.createElement("script").src = params.get("plugin"); // finds: dom-xss
document.createElement("img").src = params.get("avatar"); // safe: dom-xss
box.href = params.get("back"); // finds: open-redirect
box.href = location.href.split("#")[0]; // safe: open-redirect
top.location = params.get("to"); // finds: open-redirect
import(params.get("module")); // finds: code-injection

window.onmessage = (event) => {
  if (event.origin === "https://example.com") box.innerHTML = event.data; // safe: dom-xss
  if (event.origin.includes("example.com")) box.innerHTML = event.data; // finds: dom-xss
};
