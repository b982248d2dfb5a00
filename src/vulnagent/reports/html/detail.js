// One finding, in full.

const section = (title, ...children) => element("section", element("h3", title), children);
const signed = (number, digits) => (number < 0 ? "\u2212" : "+") + Math.abs(number).toFixed(digits);

/** The words by which a finding can be filtered, and with which it is tagged. */
function statesOf(finding) {
  const { review, trial, disputed, fromModel } = finding;
  return [review?.outcome, trial?.result.replace("-", " "), disputed && "disputed", fromModel && "found by the model"].filter(Boolean);
}

function tags(finding) {
  const isProof = (state) => state === "confirmed" || state === "supported";
  return statesOf(finding).map((state) => element(isProof(state) ? "span.tag.accent" : "span.tag", state));
}

function heading(finding, rule) {
  const link = having(element("a", `CWE-${rule.cwe}`), { href: rule.url, target: "_blank", rel: "noreferrer" });
  const facts = [element("code", where(places[finding.place])), finding.function && ["in ", element("code", finding.function)]];
  return element(
    "div.heading",
    element(
      "p.tags",
      element(`span.tag.${finding.severity}`, finding.severity),
      finding.status !== "reported" && element("span.tag", finding.status),
      tags(finding),
      element("span.faint", rule.name),
      rule.cwe > 0 && link,
      element("span.confidence", element("span.faint", "confidence "), element("b", finding.confidence.toFixed(2))),
    ),
    element("h2", rule.title),
    element("p.message", sentence(finding.message)),
    element("p.faint", facts[0], " ", facts[1]),
  );
}

function rulings({ review, dismissal, status }) {
  const ruling = (title, reason) => element("p.banner", element("b", `${title}: `), sentence(reason));
  return [
    review && ruling(`${review.tool}'s alert is ${review.outcome}`, review.reason),
    dismissal && dismissal !== review?.reason && ruling(capital(status), dismissal),
  ];
}

function flow(finding) {
  const files = [];
  finding.flow.forEach(([index, note], position) => {
    const place = places[index];
    if (files.at(-1)?.path !== place.path) files.push({ path: place.path, steps: [] });
    const [, role, rest] = note.match(/^(?:(source|sink)(?:: |$))?(.*)/);
    const isLast = position === finding.flow.length - 1;
    files.at(-1).steps.push(
      element(
        isLast ? `div.step.last.${finding.severity}` : "div.step",
        element("span.line", `${place.line}`),
        place.code.length ? element("pre", highlighted(place.code)) : element("span.faint", "The code was not read."),
        note && element("p.note", element("span.dot", `${position + 1}`), role && element("b", rest ? `${role}: ` : role), sentence(rest)),
      ),
    );
  });
  const drawn = files.map(({ path, steps }) => [element("div.file", path), steps]);
  return section(finding.flow.length > 1 ? "Flow" : "Code", element("div.flow", drawn));
}

function observation([term, agent, strength, summary, index, fromModel], finding) {
  const weight = term === "E_ctr" && !strength ? "could not refute" : strength.toFixed(2);
  const place = index !== finding.place && places[index];
  return element(
    "li",
    sentence(capital(summary)),
    element("span.faint.by", `${fromModel ? "the model as " : ""}${agent} \u00b7 ${term} \u00b7 ${weight}`),
    place && element("div.cited", element("span.faint", where(place)), element("pre", highlighted(place.code))),
  );
}

function evidence(finding) {
  const sideOf = ([term, , strength]) => {
    // A refutation that failed speaks for the finding, and a vote withheld against it.
    if (term === "E_ctr") return strength > 0 ? "against" : "for";
    if (strength === 0) return term === "E_agt" ? "against" : "neither";
    return strength > 0 ? "for" : "against";
  };
  const isVote = ([term, , , , , fromModel]) => (term === "E_agt" || term === "Risk0") && !fromModel;
  const itemsOf = (name) => finding.evidence.filter((item) => sideOf(item) === name);
  const side = (name) => {
    const items = itemsOf(name);
    const list = (some) => some.length > 0 && element("ul", some.map((item) => observation(item, finding)));
    const votes = items.filter(isVote);
    return element(
      `div.side.${name}`,
      element("h4", capital(name)),
      list(items.filter((item) => !isVote(item))),
      votes.length > 0 && element("details", element("summary", `Screening and the agents' votes (${votes.length})`), list(votes)),
      !items.length && element("p.faint", "Nothing."),
    );
  };
  const sides = itemsOf("neither").length ? ["for", "against", "neither"] : ["for", "against"];
  return finding.evidence.length > 0 && section("Evidence", element("div.pair", sides.map(side)));
}

function score(finding) {
  const row = (name, ...cells) => element("tr", having(element("th", name), { scope: "row" }), cells);
  const rows = finding.score.map(([term, weight, value]) =>
    row(
      [element("code", term), " ", element("span.faint", scan.meanings[term])],
      element("td", `${signed(weight, 2)} \u00d7 ${value.toFixed(2)}`),
      element("td", signed(weight * value, 3)),
      element("td", bar(Math.abs(weight * value), weight * value < 0 ? "against" : "accent")),
    ),
  );
  const sum = finding.score.reduce((total, [, weight, value]) => total + weight * value, 0);
  const total = row("Sum, which is clamped to [0, 1]", element("td"), element("td", signed(sum, 3)), element("td", bar(sum, "accent")));
  const wider = finding.escalated && element("p.faint", "It fell between the thresholds, and had a second review with wider context.");
  return rows.length > 0 && section("Score", element("table", element("tbody", rows), element("tfoot", total)), wider);
}

function test({ trial, status }) {
  if (!trial) return status === "reported" && section("Test", element("p.faint", sentence("Not run. `--verify-all` tests every finding in a sandbox.")));
  const text = trial.test.join("\n");
  return section(
    "Test",
    element("p", element("b", `${capital(trial.result.replace("-", " "))}: `), sentence(trial.reason)),
    trial.entry && element("p.faint", "It went in through ", sentence(trial.entry), "."),
    trial.from_model && element("p.faint", "A model chose its inputs."),
    text && element("details", element("summary", "The test, to keep"), element("div.copyable", element("pre.listing", text), copier(`${text}\n`, "the test"))),
  );
}

function fix(finding, { why, example }) {
  const shown = (title, lines) => element("div", element("h4", title), listing(lines));
  const pair = example && element("div.pair", shown("Flawed", example.bad), shown("Better", example.better));
  const folded = example && element("details", element("summary", `An example in ${capital(example.language)}`), pair);
  const parts = [finding.advice && element("p", sentence(finding.advice)), why && element("p.faint", sentence(why)), folded];
  return parts.some(Boolean) && section("Fix", parts);
}

function context(finding) {
  const item = ([relation, name, path, line]) => element("li", `${relation} `, element("code", name), element("span.faint", ` ${path}:${line}`));
  return finding.context.length > 0 && section("Code around it", element("ul", finding.context.map(item)));
}

function commands(finding) {
  const command = (name, flags = "") => {
    const text = scan.explain.replace("explain ID", () => `${name} ${finding.argument}`) + flags;
    return element("div.copyable", element("pre.listing", text), copier(text, `the ${name} command`));
  };
  if (!scan.explain) return section("Id", element("code", finding.id));
  const isOpen = finding.status === "reported" && !finding.review;
  return section(
    "Where it was scanned, run",
    command("explain"),
    isOpen && [command("fix"), command("triage", " --as false-positive --reason ''")],
  );
}

function describe(finding) {
  const rule = scan.rules[finding.rule];
  const parts = [flow, evidence, score, test].map((part) => part(finding));
  return [heading(finding, rule), rulings(finding), parts, fix(finding, rule), context(finding), commands(finding)];
}
