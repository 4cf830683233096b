"""Four jobs of a researcher, each in a browser at desktop and phone width. The texts are model-written."""

import json
import re

import pytest
import sacrebleu
from playwright.sync_api import expect

import babelgap
from tests.fake_endpoint import completion, serving
from tests.report.browser import CHROMIUM

pytestmark = [pytest.mark.browser, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]
SIZE = 30
SOURCES = [f"Die Zwetschgenhändlerin verkaufte {n + 10} Kisten, und sie lachte." for n in range(SIZE)]
REFERENCES = [f"The plumseller sold {n + 10} crates, and she laughed." for n in range(SIZE)]
OUTPUTS = {
    "good": [text.replace("laughed", "guffawed") if n == 7 else text for n, text in enumerate(REFERENCES)],
    "sloppy": [
        re.sub(r"\d+", "999", text).replace("she", "he") if n % 2 == 0 else text for n, text in enumerate(REFERENCES)
    ],
    "later": REFERENCES,
}
SECRETS = re.compile(rb"zwetschgen|plumseller|guffawed|crates|kisten|quibble", re.IGNORECASE)


def answer(body):
    if "input" in body:
        return {"data": [{"index": n, "embedding": [1, len(text)]} for n, text in enumerate(body["input"])]}
    if body["model"] == "broken":
        return 422, {"error": {"message": f"Cannot take {body['messages'][-1]['content']}"}}
    return completion(json.dumps({"bias_detected": True, "detected_biases": ["gender"], "reasons": ["A quibble."]}))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("jobs")
    for name, texts in {"de": SOURCES, "en": REFERENCES, **OUTPUTS}.items():
        (home / f"{name}.txt").write_text("\n".join(texts))
    with serving(answer) as server:
        models = {name: {"name": name, "engine": "recorded", "files": f"{name}.txt"} for name in OUTPUTS}
        models["broken"] = {"model": "broken", "base_url": server.url, "retries": 0}
        bias = {"encoder": None, "embedder": {"model": "e", "base_url": server.url}}
        config = {"pairs": "de-en", "corpora": [{"name": "shop", "files": {"de": "de.txt", "en": "en.txt"}}]}
        config |= {"metrics": "chrf,number", "bias": bias | {"judge": {"model": "judge", "base_url": server.url}}}
        for out, names in (("first", ["good", "sloppy", "broken"]), ("second", ["later"])):
            (home / "sweep.yaml").write_text(json.dumps(config | {"models": [models[name] for name in names]}))
            babelgap.run(home / "sweep.yaml", out=home / out)
    return home


@pytest.fixture(params=[1280, 375], ids=["desktop", "phone"])
def page(browser, request, tmp_path):
    page, troubles = browser.new_page(viewport={"width": request.param, "height": 800}), []
    page.on("pageerror", troubles.append)
    yield page
    page.screenshot(path=tmp_path / "page.png")
    assert troubles == []
    assert page.evaluate("document.documentElement.scrollWidth") <= request.param
    expect(page.locator("main")).not_to_contain_text("cannot be shown")
    page.close()


def site(home, out, *runs, **options):
    return babelgap.leaderboard([home / run for run in runs], out=out / "site", **options).as_uri()


def quoting(folder):
    return {path.name for path in folder.rglob("*") if path.is_file() and SECRETS.search(path.read_bytes())}


def test_publish_without_the_texts(page, home, tmp_path):
    site(home, tmp_path, "first")
    assert quoting(tmp_path / "site") >= {"data.js", "leaderboard.md", "leaderboard.json"}
    page.goto(site(home, tmp_path, "first", segments=False))
    assert quoting(tmp_path / "site") == set()
    expect(page.get_by_role("region", name="Incomplete")).to_contain_text("broken")
    page.get_by_role("link", name="Bias").click()
    expect(page.get_by_role("region", name="The judge's agreement")).to_contain_text("15")
    page.get_by_role("link", name="A against B").click()
    expect(page.locator(".answer")).to_contain_text("good beats sloppy")


def test_see_where_a_loses_to_b(page, home, tmp_path):
    page.goto(site(home, tmp_path, "first"))
    page.get_by_role("link", name="See where they differ").click()
    delta = babelgap.compare_run(home / "first", explain=True)["explanation"]["delta"]
    expect(page.locator(".answer")).to_contain_text("sloppy has them in 50.0% of segments, and good in 0.0%")
    expect(page.locator(".answer")).to_contain_text(f"good beats sloppy: {delta:+.2f} chrF")
    loss = 100 - sacrebleu.sentence_chrf(OUTPUTS["good"][7], [REFERENCES[7]]).score
    first = page.locator(".segment").first
    expect(first.locator(".lead")).to_have_text(f"A − B: −{loss:.2f} chrF, B is better")
    expect(first.locator(".differs")).to_have_text(["guffawed", "laughed"])
    page.get_by_label("Order").select_option("wins")
    expect(first.locator(".sides").last.locator("mark")).to_have_text(["999", "he"])
    # The same link, once a better model has joined.
    address = page.url
    site(home, tmp_path, "second", "first")
    page.goto("about:blank")
    page.goto(address)
    expect(first.locator("strong")).to_have_text(["A: good", "B: sloppy"])
    expect(page.get_by_label("Order")).to_have_value("wins")


def test_every_rate_leads_to_its_segments_under_a_visible_filter(page, home, tmp_path):
    page.goto(address := site(home, tmp_path, "first"))
    page.get_by_role("link", name=re.compile(r"^50\.0")).click()
    expect(page.get_by_role("status")).to_have_text("15 of 30 segments")
    page.get_by_role("link", name="Remove the filter Number").click()
    expect(page.get_by_role("status")).to_have_text("30 of 30 segments")
    page.goto(f"{address}#view=bias")
    page.get_by_role("region", name="Flags by direction").get_by_role("link").last.click()
    expect(page.get_by_role("status")).to_have_text("15 of 60 segments")
    expect(page.locator(".filter")).to_have_text("Bias: gender ×")


def test_put_a_table_and_a_chart_into_a_paper(page, home, tmp_path):
    page.goto(site(home, tmp_path, "first"))
    assert r"\textbf" in (tmp_path / "site" / "tables" / "shop-de-en.tex").read_text()
    assert "| Model | chrF rank | Cluster |" in (tmp_path / "site" / "leaderboard.md").read_text()
    expect(page.locator("main")).to_contain_text("A cluster is a group of systems")
    assert page.get_by_role("link", name="LaTeX").first.get_attribute("href") == "tables/shop-de-en.tex"
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(
        ["Best model", "A against B", "Bias", "Segments"]
    )
    page.get_by_role("link", name="Bias").click()
    chart = tmp_path / "site" / page.get_by_role("link", name="PDF").first.get_attribute("href")
    assert chart.read_bytes().startswith(b"%PDF") and b"/Type3" not in chart.read_bytes()


def test_merge_runs_and_link_to_the_sorted_board(page, home, tmp_path):
    page.goto(site(home, tmp_path, "first", "second"))
    models = page.get_by_role("region", name="Board").locator("tbody th")
    expect(models).to_have_text(["later", "good", "sloppy"])
    page.get_by_role("region", name="Board").get_by_role("button", name="Model").click()
    page.reload()
    expect(models).to_have_text(["good", "later", "sloppy"])
