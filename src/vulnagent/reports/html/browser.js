// The tabs, the filters, the list and the keys.

const TABS = { reported: "Findings", dismissed: "Dismissed", suppressed: "Suppressed", about: "Scan" };
const BATCH = 100;
const ORDERS = {
  severity: (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  confidence: (a, b) => b.confidence - a.confidence,
  file: (a, b) => {
    const [one, other] = [places[a.place], places[b.place]];
    return (one.path > other.path) - (one.path < other.path) || one.line - other.line;
  },
};

const [list, detail, search] = ["list", "detail", "search"].map(byId);
const withStatus = (status) => findings.filter((finding) => finding.status === status);
let entries = []; // of the open tab
let matches = []; // those that pass the filters, of which the list holds the first few batches
let selected = null;

function searchable(finding) {
  const rule = scan.rules[finding.rule];
  const steps = finding.flow.map(([index]) => `${where(places[index])} ${plain(places[index].code)}`);
  const { id, severity, message, dismissal } = finding;
  const names = [id, severity, rule.name, rule.title, `cwe-${rule.cwe}`, where(places[finding.place]), finding.function];
  return [...names, message, dismissal, ...statesOf(finding), ...steps].join("\n").toLowerCase();
}

function row(finding, index) {
  const made = element(
    `div.row.${finding.severity}`,
    element("span.title", scan.rules[finding.rule].title),
    element("span.rank", finding.severity),
    element("span.place", element("bdi", where(places[finding.place]))),
    element("span.faint", finding.confidence.toFixed(2)),
    statesOf(finding).length > 0 && element("span.tags", tags(finding)),
    finding.dismissal && element("span.reason", sentence(finding.dismissal)),
  );
  made.addEventListener("click", () => select(index));
  const position = { "aria-posinset": index + 1, "aria-setsize": matches.length };
  return having(made, { role: "option", id: `row-${index}`, "aria-selected": false, ...position });
}

/** Rows are made as the reader nears them, so that thousands of findings cost no more than a hundred. */
function extendTo(index) {
  const end = Math.min(matches.length, index + BATCH);
  for (let next = list.childElementCount; next < end; next++) list.append(row(matches[next], next));
}

function select(index, { quietly = false } = {}) {
  index = Math.max(0, Math.min(index, matches.length - 1));
  list.querySelector("[aria-selected=true]")?.setAttribute("aria-selected", false);
  const previous = selected;
  selected = matches[index] ?? null;
  if (!selected) {
    list.removeAttribute("aria-activedescendant");
    fill(detail, element("p.empty", entries.length ? "Nothing matches the filters." : byId("headline").textContent));
    return;
  }
  extendTo(index);
  const chosen = having(list.children[index], { "aria-selected": true });
  having(list, { "aria-activedescendant": chosen.id });
  if (selected !== previous) fill(detail, describe(selected)).scrollTop = 0;
  if (quietly) {
    list.scrollTop = index && chosen.offsetTop - list.clientHeight / 3;
  } else {
    chosen.scrollIntoView({ block: "nearest" });
    history.replaceState(null, "", `#${encodeURIComponent(selected.id)}`);
  }
}

function applyFilters(wanted = selected) {
  const [severity, type, state, order] = ["severity", "type", "state", "order"].map((id) => byId(id).value);
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  matches = entries
    .filter((finding) => (!severity || finding.severity === severity) && (!type || `${finding.rule}` === type))
    .filter((finding) => !state || statesOf(finding).includes(state))
    .filter((finding) => words.every((word) => (finding.text ??= searchable(finding)).includes(word)))
    .sort(ORDERS[order]);

  for (const each of document.querySelectorAll("[data-filter]")) {
    having(each, { "aria-pressed": byId(each.dataset.filter).value === each.dataset.value });
  }
  const clear = (severity || type || state || words.length > 0) && button("button", clearByButton, "Clear the filters");
  fill(byId("count"), `${figure(matches.length)} of ${figure(entries.length)}`, clear);
  list.replaceChildren();
  select(matches.indexOf(wanted), { quietly: true });
}

function clearFilters() {
  for (const id of ["search", "severity", "type", "state"]) byId(id).value = "";
  applyFilters();
}

/** The button vanishes with the filters, so it hands the focus on. */
function clearByButton() {
  clearFilters();
  list.focus({ preventScroll: true });
}

function offer(id, all, options) {
  const before = byId(id).value;
  fill(byId(id), new Option(all, ""), options.map(([value, label]) => new Option(label, value, false, value === before)));
  byId(id).hidden = !options.length;
}

function openTab(name, wanted) {
  for (const tab of byId("tabs").children) {
    having(tab, { "aria-selected": tab.id === `tab-${name}`, tabindex: tab.id === `tab-${name}` ? 0 : -1 });
  }
  byId("about").hidden = name !== "about";
  byId("panes").hidden = byId("filters").hidden = name === "about";
  having(byId("panes"), { "aria-labelledby": `tab-${name}` });
  entries = withStatus(name === "about" ? "reported" : name);

  const present = (key) => [...new Set(entries.flatMap(key))];
  offer("severity", "Any severity", present((each) => each.severity).map((each) => [each, capital(each)]));
  offer("type", "Any type", [...tally(entries, (each) => each.rule).keys()].map((rule) => [`${rule}`, scan.rules[rule].title]));
  offer("state", "Any state", present(statesOf).map((each) => [each, capital(each)]));
  drawCharts(entries);
  applyFilters(wanted);
}

function drawTabs() {
  const tab = ([name, title]) => {
    const count = name !== "about" && element("span.faint", ` ${figure(withStatus(name).length)}`);
    return having(button("button", () => openTab(name), title, count), { role: "tab", id: `tab-${name}` });
  };
  const isShown = ([name]) => name === "reported" || name === "about" || withStatus(name).length;
  fill(byId("tabs"), Object.entries(TABS).filter(isShown).map(tab));
}

function followLink() {
  const linked = findings.find((finding) => `#${encodeURIComponent(finding.id)}` === location.hash);
  if (linked && !matches.includes(linked)) clearFilters();
  openTab(linked?.status ?? "reported", linked);
  if (linked) byId("workspace").scrollIntoView();
}

/** What each key does where the focus is. */
function keysFor(target) {
  const move = (by) => () => select(matches.indexOf(selected) + by);
  const toList = () => list.focus();
  if (target === search) return { ArrowDown: toList, Enter: toList, Escape: search.value ? clearFilters : toList };
  if (target.tagName === "SELECT") return {};
  const anywhere = byId("panes").hidden ? {} : { j: move(1), k: move(-1), "/": () => [search.focus(), search.select()], Escape: toList };
  if (target.parentElement === byId("tabs")) {
    const visit = (tab) => () => [tab.focus(), tab.click()];
    const { firstElementChild: first, lastElementChild: last } = byId("tabs");
    const [before, after] = [target.previousElementSibling ?? last, target.nextElementSibling ?? first];
    return { ...anywhere, ArrowLeft: visit(before), ArrowRight: visit(after), Home: visit(first), End: visit(last) };
  }
  if (target !== list) return anywhere;
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };
  const moves = Object.fromEntries(Object.entries(steps).map(([key, by]) => [key, move(by)]));
  return { ...anywhere, ...moves, Enter: () => detail.focus() };
}

function setTheme(isDark) {
  document.documentElement.style.colorScheme = isDark ? "dark" : "light";
  having(byId("theme"), { "aria-pressed": isDark });
}

document.addEventListener("keydown", (event) => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) && keysFor(event.target)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
list.addEventListener("scroll", () => {
  if (list.scrollTop + 3 * list.clientHeight > list.scrollHeight) extendTo(list.childElementCount);
});
byId("filters").addEventListener("input", ({ target }) => {
  if (byId("panes").hidden) openTab("reported");
  applyFilters(target.id === "order" ? null : selected);
});
byId("theme").addEventListener("click", () => setTheme(byId("theme").getAttribute("aria-pressed") !== "true"));
addEventListener("hashchange", followLink);

const system = matchMedia("(prefers-color-scheme: dark)");
system.addEventListener("change", () => setTheme(system.matches));
setTheme(system.matches);
drawScan();
drawTabs();
followLink();
