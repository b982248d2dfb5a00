"use strict";
// The report's data, and the only ways in which its text enters the page.

const byId = (id) => document.getElementById(id);
const { findings, places, scan } = JSON.parse(byId("report").textContent);
const SEVERITIES = ["critical", "high", "medium", "low"];

const figure = (number) => number.toLocaleString("en");
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const where = (place) => `${place.path}:${place.line}`;

/** Replaces an element's children. Strings become text nodes, lists are flattened, and what is falsy is dropped. */
function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) parent.append(child);
  return parent;
}

/** `element("p.note", ...)` makes a paragraph of the class `note`. */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = fill(document.createElement(tag), children);
  if (classes.length) made.className = classes.join(" ");
  return made;
}

function having(made, attributes) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function button(selector, action, ...children) {
  const made = having(element(selector, children), { type: "button" });
  made.addEventListener("click", () => action(made));
  return made;
}

/** Backticks mark code. */
function sentence(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? element("code", part) : part));
}

function highlighted(pieces) {
  return pieces.map(([classes, text]) => (classes ? having(element("span", text), { class: classes }) : text));
}

const plain = (pieces) => pieces.map(([, text]) => text).join("");

function listing(lines) {
  return element("pre.listing", lines.map((pieces) => [highlighted(pieces), "\n"]));
}

function bar(share, tone) {
  const filled = element(`span.${tone}`);
  filled.style.width = `${Math.min(Math.max(share, 0), 1) * 100}%`;
  return element("span.bar", share > 0 && filled);
}

function copier(text, what) {
  const copy = async (pressed) => {
    try {
      await navigator.clipboard.writeText(text);
      pressed.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(pressed.previousSibling);
      pressed.textContent = "Selected";
    }
  };
  return having(button("button.copy", copy, "Copy"), { "aria-label": `Copy ${what}` });
}
