// The scan as a whole: the charts above the list, and the Scan tab.

const MOST_IN_BANNER = 3;

/** Each of the values that `key` gives, with its count. The commonest come first. */
function tally(entries, key) {
  const counts = new Map();
  for (const entry of entries) counts.set(key(entry), (counts.get(key(entry)) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

/** A row of a chart, which also switches the filter of that name. */
function filterBar(filter, value, label, count, share, tone) {
  const toggle = () => {
    byId(filter).value = byId(filter).value === value ? "" : value;
    byId(filter).dispatchEvent(new Event("input", { bubbles: true }));
  };
  const name = having(element("span.label", label), { title: label });
  const row = button("button", toggle, name, bar(share, tone), element("b", figure(count)));
  row.disabled = !count;
  return having(row, { "data-filter": filter, "data-value": value });
}

function drawCharts(entries) {
  const severities = tally(entries, (finding) => finding.severity);
  const most = Math.max(1, ...severities.values());
  const rows = SEVERITIES.map((name) => [name, severities.get(name) ?? 0]);
  fill(byId("severities"), rows.map(([name, n]) => filterBar("severity", name, capital(name), n, n / most, name)));

  const types = [...tally(entries, (finding) => finding.rule)];
  // The entries come most severe first.
  const worst = new Map(entries.toReversed().map((finding) => [finding.rule, finding.severity]));
  const commonest = types[0]?.[1];
  types.sort(([a], [b]) => SEVERITIES.indexOf(worst.get(a)) - SEVERITIES.indexOf(worst.get(b)));
  const typeBar = ([rule, n]) => filterBar("type", `${rule}`, scan.rules[rule].title, n, n / commonest, worst.get(rule));
  fill(byId("types"), types.length ? types.map(typeBar) : element("p.faint", "None"));
}

function drawFunnel() {
  // Thousands of regions may come down to three findings, so a bar is as long as the root of its count.
  const widest = Math.sqrt(Math.max(1, ...scan.funnel.map((stage) => stage.count ?? 0)));
  const row = (stage) =>
    element(
      "div",
      element("span.label", element("span.numeral", stage.numeral), " ", stage.name),
      bar(Math.sqrt(stage.count ?? 0) / widest, "accent"),
      stage.count === null
        ? element("span.faint", "not run")
        : element("span", element("b", figure(stage.count)), " ", element("span.faint", stage.caption)),
    );
  fill(byId("funnel"), scan.funnel.map(row));
}

function banner(tone, title, lines) {
  const more = lines.length > MOST_IN_BANNER && element("li", `and ${figure(lines.length - MOST_IN_BANNER)} more, under Scan`);
  const items = lines.slice(0, MOST_IN_BANNER).map((line) => element("li", sentence(line)));
  return lines.length > 0 && element(`div.banner.${tone}`, element("b", title), element("ul", items, more));
}

function drawScan() {
  document.title = `${scan.project} - VulnAgent-X report`;
  fill(byId("project"), scan.project);
  fill(
    byId("banners"),
    banner("high", "The scan is incomplete, so flaws may have been missed.", scan.gaps),
    banner("medium", "The change adds suppressions.", scan.suppressions),
  );
  drawFunnel();

  const part = (title, lines) =>
    lines.length > 0 && [element("h3", title), element("ul", lines.map((line) => element("li", sentence(line))))];
  fill(
    byId("about"),
    part("Summary", [byId("headline").textContent, ...scan.notes, `Written by ${scan.tool}.`]),
    scan.change.length > 0 && [element("h3", "The change"), element("pre.listing", scan.change.join("\n"))],
    part("Incomplete", scan.gaps),
    part("Warnings", scan.warnings),
    part("Not reviewed by the model", scan.unreviewed),
    part("Skipped by policy", scan.skipped),
  );
}
