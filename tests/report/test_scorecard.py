import json
from xml.etree import ElementTree

import pytest

import babelgap
from tests.fake_endpoint import serving
from tests.parity.gateway import INFORMAL, sound, suite
from tests.report.browser import CHROMIUM, chromium

HOSTILE = '</div><img src=x onerror="document.title=1"><script>document.title=1</script>]]> | [a](javascript:1) \x01'


@pytest.fixture
def run(write, tmp_path):
    rows = [
        {"caseId": f"{n}{HOSTILE}", "locale": locale, "family": HOSTILE * (n % 2) or "x", "prompt": f"prose {n}"}
        for n in range(12)
        for locale in ("en", "de", "ar")
    ]
    write("items.jsonl", [json.dumps(row) for row in rows])

    def answer(body):
        text = {"de": INFORMAL.format(n=1) + " " + HOSTILE, "ar": "شكراً على"}.get(body["locale"])
        return sound(body) | {"model": HOSTILE} | ({"text": text} if text else {})

    with serving(answer) as server:
        babelgap.run_parity(write("suite.yaml", suite(server)), out=tmp_path / "run")
    return tmp_path / "run"


def test_markdown_and_junit_keep_text_as_text(run):
    assert ElementTree.parse(run / "junit.xml").getroot().get("failures") != "0"
    page = (run / "report.md").read_text()
    assert "onerror" in page and not any(live in page.replace("\\<", "") for live in ("<img", "<script", "[a]("))


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
@pytest.mark.browser
def test_a_gap_leads_to_its_examples_beside_their_controls(run):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.goto((run / "scorecard.html").as_uri())
        assert page.title().startswith("Gate: FAIL")
        assert page.locator("img, script").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.click('a[href="#de-register"]')
        target, control = page.locator("#de-register + article .text").all_inner_texts()[2:]
        assert "<script>" in target and control.startswith("Thank you for your message")
        arabic = page.locator("#ar-length + article .text").nth(2)
        assert arabic.evaluate("element => getComputedStyle(element).direction") == "rtl"
