"""The HTML report in Chromium. Plain `pytest` does not collect this file; `.ci/run` names it."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from reports.samples import FINDING, FOREIGN, INCOMPLETE, REPORT, many, render, saying
from vulnagent.core.verification import Trial

MARKUP = '</script><img src=x onerror="window.ran=1"><script>window.ran=1</script><!--'
CONTRASTS = """() => {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
    const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => linear(c / 255));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => (e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : []);
  const hasText = (e) => e.checkVisibility() && [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
  return [...document.body.querySelectorAll("*")].filter(hasText).map((e) => {
    const [back, front] = [luminance(behind(e)), luminance([getComputedStyle(e).color])];
    return [Math.max(back, front) / Math.min(back, front), e.textContent];
  });
}"""


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium")
    assert program, "install Chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def show(chromium, tmp_path):
    """Opens a report, which must then make no request and log no error."""
    context, requests, errors = chromium.new_context(offline=True), [], []
    context.on("request", lambda request: requests.append(request.url))
    context.on("console", lambda message: errors.append(message.text))
    context.on("weberror", lambda error: errors.append(error.error))
    file = tmp_path / "report.html"

    def show(report, fragment="", scheme="light"):
        file.write_text(render(report, "html", explain_command="vulnagent explain ID"))
        page = context.new_page()
        page.emulate_media(color_scheme=scheme)
        page.goto(file.as_uri() + fragment)
        return page

    yield show
    context.close()
    assert (set(requests), errors) == ({file.as_uri()}, [])


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_finding_has_its_flow_evidence_score_test_and_fix(show):
    tested = replace(FINDING, trial=Trial("confirmed", "the marker arrived", "`GET /`", test="def test_it(): ..."))
    page = show(replace(REPORT, findings=(tested,)))
    assert "".join(page.locator(".step.last .span").all_inner_texts()) == 'db.execute("SELECT " + title)'
    expect(page.locator(".step .keyword").first).to_have_text("return")
    expect(page.locator(".side.for")).to_contain_text("No check guards the value.")
    expect(page.locator("tfoot")).to_contain_text("+0.650")
    for text in ("Confirmed: the marker arrived", "def test_it()", FINDING.advice, "vulnagent fix ab12cd34"):
        expect(page.locator("#detail")).to_contain_text(text)
    assert page.locator("#funnel .label").all_inner_texts() == [
        *("I Screening", "II Context", "III Agents", "IV Verification", "V Fusion")
    ]


def test_it_works_by_keyboard_alone(show):
    page = show(REPORT)
    title = page.locator("#detail h2")
    press(page, "j")
    expect(page.locator("#detail .heading")).to_contain_text("weak-hash")
    press(page, "/", *"sql-inj", "Enter")
    expect(page.locator("#count")).to_contain_text("1 of 2")
    expect(page.locator("#list")).to_be_focused()
    expect(title).to_have_text("SQL injection")
    press(page, "Enter")
    expect(page.locator("#detail")).to_be_focused()
    press(page, "Escape", "/", "Escape", "Shift+Tab", "ArrowRight")
    expect(page.locator("#tab-dismissed")).to_be_focused()
    expect(page.locator("#detail")).to_contain_text("Dismissed: The value is an integer.")
    press(page, "End")
    expect(page.locator("#about")).to_contain_text("db.py:3: partly parsed")


def test_the_charts_filter_the_list(show):
    page = show(many(10))
    page.locator("#types").get_by_role("button", name="Cross-site scripting").press("Enter")
    expect(page.locator("#list .title")).to_have_text(["Cross-site scripting"] * 5)
    page.get_by_label("Severity", exact=True).and_(page.locator("select")).select_option("high")
    expect(page.locator("#detail")).to_have_text("Nothing matches the filters.")
    page.get_by_role("button", name="Clear the filters").click()
    expect(page.locator("#list .row")).to_have_count(10)
    expect(page.locator("#list")).to_be_focused()


def test_a_link_leads_to_its_finding(show):
    expect(show(REPORT, "#e1").locator("#detail")).to_contain_text("Suppressed: Only administrators reach this.")


def test_five_thousand_findings_can_be_searched_and_reached(show):
    page = show(many(5000))
    expect(page.locator("#count")).to_have_text("5,000 of 5,000")
    assert page.locator("#list .row").count() == 100
    page.locator("#list").evaluate("list => list.scrollTop = list.scrollHeight")
    expect(page.locator("#list .row")).to_have_count(200)
    page.locator("#list").press("End")
    expect(page.locator("#detail")).to_contain_text("view4999.py:5000")
    expect(page.locator("#list [aria-selected=true]")).to_be_in_viewport()
    page.locator("#search").fill("TITLE4321 xss")
    expect(page.locator("#list .place")).to_have_text(["shop/part86/view4321.py:4322"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_enough_contrast_in_both_themes(show, scheme):
    page = show(INCOMPLETE, scheme=scheme)
    expect(page.locator("html")).to_have_css("color-scheme", scheme)
    assert [each for each in page.evaluate(CONTRASTS) if each[0] < 4.5] == []
    before = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.get_by_role("button", name="Dark theme").click()
    expect(page.locator("body")).not_to_have_css("background-color", before)


def test_hostile_text_stays_text(show):
    page = show(saying(f"\u202e\x1b{MARKUP}"))
    for keys in ([], ["j"], ["/", "Shift+Tab", "ArrowRight"]):
        press(page, *keys)
        expect(page.locator(".flow .file")).to_have_text(rf"\u202e\x1b{MARKUP}")
        assert page.evaluate("[window.ran, document.images.length, document.scripts.length]") == [None, 0, 2]


def test_a_report_with_nothing_in_it_says_why(show):
    page = show(replace(INCOMPLETE, findings=(), stages=()))
    expect(page.locator("#banners")).to_contain_text("locked.py was not analysed")
    expect(page.locator("#detail")).to_have_text("No findings in the 2 files that could be analysed.")


def test_another_scanners_alert_fits_a_phone(show):
    page = show(replace(REPORT, findings=(FOREIGN,)))
    page.set_viewport_size({"width": 360, "height": 700})
    expect(page.locator("#detail")).to_contain_text("Bandit's alert is undecided: the file is not in the tree")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
