"""The board, “A against B”, `compare` and the tables give one answer. The sentences here are model-written."""

import json
import re
from itertools import combinations
from pathlib import Path

import pytest
import sacrebleu
from playwright.sync_api import expect
from ruamel.yaml import YAML

import babelgap
from tests.fake_endpoint import serving
from tests.public_data import DATA, needs_data
from tests.report.browser import CHROMIUM

BOARDS = Path(__file__).parents[2] / "leaderboards"
needs_browser = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
# The sentence that the page would show for each ordered pair of a direction's models, on each metric.
SENTENCES = """async () => {
  const found = [];
  const answerOf = (parts) => el("div", {}, parts).querySelector(".answer").textContent;
  for (const board of data.boards) {
    const pairs = await load(board.comparisons);
    for (const metric of Object.keys(pairs.metrics)) {
      history.replaceState(null, "", link({ board: board.name, metric }));
      const cells = cellsOf(board).filter((cell) => cell.scores[metric]);
      for (const a of cells) for (const b of cells) {
        const sentence = a !== b && answerOf(pairFindings(pairs, [a, b])).split("\\n").at(-1);
        if (sentence) found.push([board.name, metric, a.model, b.model, sentence]);
      }
    }
  }
  return found;
}"""


def page_data(site):
    return json.loads((site / "data.js").read_text().partition("=")[2].rstrip(";\n"))


def verdicts_on_the_page(browser, site):
    """By direction, metric and ordered pair: the verb, the difference and p."""
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    verdicts = {}
    for direction, metric, a, b, sentence in page.evaluate(SENTENCES):
        pattern = rf"{re.escape(a)} (beats|loses to|cannot be told apart from) {re.escape(b)}: (\S+) .* p = (\S+)\."
        verb, delta, p = re.fullmatch(pattern, sentence).groups()
        verdicts[direction, metric, a, b] = verb, float(delta), float(p)
    page.close()
    return verdicts


@needs_browser
@pytest.mark.browser
@pytest.mark.parametrize("name", ["tangles", "wmt24"])
def test_every_pair_of_a_committed_board_has_the_verdict_that_its_ranks_show(browser, name):
    verdicts, opposite = verdicts_on_the_page(browser, BOARDS / name), {"beats": "loses to", "loses to": "beats"}
    for (direction, metric, a, b), (verb, delta, p) in verdicts.items():
        assert verdicts[direction, metric, b, a] == (opposite.get(verb, verb), -delta, p)
    for board in page_data(BOARDS / name)["boards"]:
        for rank in board["ranks"]:
            rivals = [each["name"] for each in board["ranks"] if each["metric"] == rank["metric"]]
            verbs = {
                rival: verdicts[board["name"], rank["metric"], rank["name"], rival][0]
                for rival in rivals
                if rival != rank["name"]
            }
            listed = list(verbs.values())
            assert (rank["best"], rank["worst"]) == (1 + listed.count("loses to"), len(rivals) - listed.count("beats"))
            if rank["name"] == rivals[0]:
                assert board["tied"][rank["metric"]] == [rival for rival, verb in verbs.items() if verb != "beats"]


@needs_data
@needs_browser
@pytest.mark.browser
@pytest.mark.parametrize(("name", "metrics"), [("tangles", ["chrf"]), ("wmt24", ["chrf", "bleu"])])
def test_compare_gives_every_pair_of_a_committed_board_the_sites_verdict(
    browser, name, metrics, write, tmp_path, monkeypatch
):
    """The board is scored again with the metrics that need no model."""
    monkeypatch.setattr("babelgap.api.sweeps.leaderboard", lambda *_, **__: None)
    config = YAML(typ="safe").load(BOARDS / f"{name}.yaml")
    (tmp_path / "release").symlink_to(DATA / name)
    kept = {key: value for key, value in config.items() if key not in ("bias", "combine", "human")}
    boards = babelgap.run(write("c.yaml", kept | {"metrics": metrics}), out=tmp_path / "run")["boards"]
    verdicts = verdicts_on_the_page(browser, BOARDS / name)

    def check(board, row):
        verb, delta, p = verdicts[f"{board['corpus']} {board['pair']}", row["metric"], row["a"], row["b"]]
        winner = "beats" if row["delta"] > 0 else "loses to"
        assert verb == (winner if row["p_adjusted"] < 0.05 else "cannot be told apart from")
        assert (delta, p) == (round(row["delta"], 2), round(row["p_adjusted"], 4))

    for board in boards:
        models = [rank["name"] for rank in board["ranks"] if rank["metric"] == "chrf"]
        rows = babelgap.compare_run(tmp_path / "run", pair=board["pair"])["comparisons"]
        assert len(rows) == len(metrics) * len(list(combinations(models, 2)))
        # Asking about the two leaders alone, in either way, changes nothing.
        two = {"pair": board["pair"], "metrics": "chrf", "systems": models[:2]}
        rows += babelgap.compare_run(tmp_path / "run", **two, baseline=models[0])["comparisons"]
        rows.append(babelgap.compare_run(tmp_path / "run", **two, explain=True)["explanation"])
        for row in rows:
            check(board, row)


def test_the_committed_latex_prints_each_score_beside_its_own_n():
    tables = [path.read_text() for path in (BOARDS / "wmt24" / "tables").glob("wmt24-en-cs*.tex")]
    with_chrf = next(table for table in tables if "{chrF (n=997)}" in table)
    assert "{Human n}" in with_chrf or "{297}" not in with_chrf


SOURCES = [f"Das alte Haus Nummer {n} steht am Fluss." for n in range(40)]
REFERENCES = [f"The old house number {n} stands by the river." for n in range(40)]
DOMAINS = ["law"] * 10 + ["news"] * 20 + ["sport"] * 10
WHOLE = [text if n < 20 else "A house 999 is near water." for n, text in enumerate(REFERENCES)]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Three runs on one corpus. `partial` has half of the segments, and `other` has another metric."""
    home = tmp_path_factory.mktemp("merged")
    (home / "corpus.tsv").write_text(
        "\n".join(map("\t".join, [("de", "en", "domain"), *zip(SOURCES, REFERENCES, DOMAINS, strict=True)]))
    )
    worse = [text.replace("old", "new") for text in REFERENCES[:20]]
    for name, texts, metrics in (
        ("whole", WHOLE, "chrf,number"),
        ("partial", worse, "chrf,number"),
        ("other", WHOLE, "ter"),
    ):
        (home / f"{name}.tsv").write_text(
            "\n".join(map("\t".join, [("source", "translation"), *zip(SOURCES, texts, strict=False)]))
        )
        model = {"name": name, "engine": "recorded", "files": str(home / f"{name}.tsv")}
        config = {"pairs": "de-en", "corpora": {"table": home / "corpus.tsv"}, "models": [model], "metrics": metrics}
        babelgap.run(config, out=home / name)
    babelgap.leaderboard([home / name for name in ("whole", "partial", "other")], out=home / "site")
    return home


@pytest.mark.lengthy
def test_after_a_merge_domains_and_rates_are_on_shared_segments_and_say_so(home):
    data = page_data(home / "site")
    table = next(table for table in data["analyses"]["domain chrf cleaned"] if table["title"] == "By model, de-en")
    news = sacrebleu.corpus_chrf(WHOLE[10:20], [REFERENCES[10:20]]).score
    assert (table["header"], table["rows"][0]) == (
        ["Model", "law (n=10)", "news (n=10)"],
        ["whole", "100.00", f"{news:.2f}"],
    )
    assert "for lack of chrF here: other" in table["notes"][0] and "no scored segment of: sport" in table["notes"][0]
    rate = next(cell for cell in data["cells"] if cell["model"] == "whole")["scores"]["number"]
    assert (rate["value"], rate["segments"]) == (0, 20)
    assert "| Number errors % ↓ (n=20) | TER ↓ (n=40) |" in (home / "site" / "leaderboard.md").read_text()


@needs_browser
@pytest.mark.browser
def test_a_against_b_follows_the_chosen_metric_and_sides_and_no_model_vanishes(browser, home):
    page = browser.new_page()
    page.goto((home / "site" / "index.html").as_uri())
    expect(page.get_by_role("region", name="Board").locator("tbody th")).to_have_text(["whole", "partial", "other"])
    expect(page.locator("main")).to_contain_text("Not ranked, for lack of chrF: other.")
    page.goto(f"{page.url}#view=compare&model=partial&other=whole")
    expect(page.locator(".answer")).to_contain_text(re.compile(r"partial loses to whole: -[\d.]+ chrF"))
    expect(page.get_by_role("row", name="chrF, law")).to_contain_text(re.compile(r"100\.00-\d"))
    page.get_by_label("Metric").select_option("number")
    expect(page.locator(".answer")).to_contain_text("partial cannot be told apart from whole: +0.0 Number errors %")
    page.close()


@needs_browser
@pytest.mark.browser
def test_a_run_with_no_metric_opens_on_the_view_that_it_has(browser, run, write, tmp_path):
    with serving(
        lambda body: {"data": [{"index": n, "embedding": [1, 1]} for n in range(len(body["input"]))]}
    ) as server:
        config = json.loads((run.parent / "sweep.yaml").read_text())
        config |= {"pairs": "de-en", "metrics": [], "corpora": [{"table": str(run.parent / "corpus.tsv")}]}
        config["models"] = [model | {"files": str(run.parent / model["files"])} for model in config["models"][:2]]
        config["bias"]["embedder"]["base_url"] = server.url
        babelgap.run(write("c.yaml", config), out=tmp_path / "run")
    assert "| Model | n | Bias flags | Problems |" in (tmp_path / "run" / "leaderboard.md").read_text()
    page = browser.new_page()
    page.goto((tmp_path / "run" / "site" / "index.html").as_uri())
    expect(page.locator("nav [aria-current]")).to_have_text("Bias")
    expect(page.locator("nav a")).to_have_text(["Bias", "Segments"])
    page.get_by_role("link", name="Segments").click()
    expect(page.get_by_role("status")).to_have_text("30 of 30 segments")
    page.close()
