"""The board, its charts and the view of two models, at both widths, in both colour schemes and by the keyboard."""

import json
import re
import shutil

import pytest
import sacrebleu
from playwright.sync_api import expect

import babelgap
from tests.fake_endpoint import completion, serving
from tests.report.browser import CHROMIUM
from tests.report.paper import compile_paper

pytestmark = [pytest.mark.browser, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]


@pytest.fixture(params=[(1280, "light"), (375, "dark")], ids=["desktop, light", "phone, dark"])
def page(browser, run, request):
    width, scheme = request.param
    page = browser.new_page(viewport={"width": width, "height": 667}, color_scheme=scheme, has_touch=True)
    troubles = []
    page.on("pageerror", troubles.append)
    page.goto((run / "site" / "index.html").as_uri())
    yield page
    assert troubles == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.close()


def open_view(page, address):
    page.goto(f"{page.url.partition('#')[0]}#{address}")
    page.wait_for_selector(f"[data-address*='{address.partition('&')[0]}']")


def test_the_first_screen_has_results_side_by_side(page):
    board = page.get_by_role("region", name="Board")
    expect(board.locator("tbody tr").nth(1)).to_be_in_viewport()
    expect(board.get_by_role("button", name="TER ↓")).to_be_attached()
    expect(board.locator("tbody td").first).to_have_css("text-align", "end")
    if page.viewport_size["width"] > 1000:
        assert board.evaluate("board => board.scrollWidth <= board.clientWidth")


def test_search_and_choose_columns_by_the_keyboard(page):
    board = page.get_by_role("region", name="Board")
    page.get_by_label("Find a model").focus()
    page.keyboard.type("SEV")
    page.keyboard.press("Enter")
    expect(board.locator("tbody th")).to_have_text(["seven"])
    page.locator(".columns summary").focus()
    page.keyboard.press("Enter")
    page.get_by_role("checkbox", name="TER ↓").focus()
    page.keyboard.press("Space")
    expect(board.get_by_role("button", name="TER ↓")).to_have_count(0)
    expect(page.get_by_role("checkbox", name="TER ↓")).to_be_focused()
    page.reload()
    expect(board.locator("tbody th")).to_have_text(["seven"])
    expect(board.get_by_role("button", name="TER ↓")).to_have_count(0)


def test_a_chart_fills_the_page_in_its_colours_with_a_row_for_each_model(page):
    open_view(page, "view=domain")
    panels = page.locator(".panels").first
    assert panels.bounding_box()["width"] >= page.viewport_size["width"] - 41
    names = panels.locator("section").first.locator(".dot bdi")
    expect(names).to_have_count(5)
    ink = page.locator("body").evaluate("body => getComputedStyle(body).color")
    expect(names.first).to_have_css("color", ink)
    assert float(names.first.evaluate("name => getComputedStyle(name).fontSize")[:-2]) >= 12


def test_every_table_links_to_latex_that_has_its_figures(page, run):
    for address in ("view=board", "view=domain&metric=ter", "view=family&text=raw", "view=bias"):
        open_view(page, address)
        links = page.locator("main .latex")
        tables = page.locator("main table")
        assert links.count() == tables.count() > 0
        for link, table in zip(links.all(), tables.all(), strict=True):
            figure = re.search(r"\d+(\.\d+)?", table.locator("tbody").inner_text().replace("alert(1)", ""))
            assert not figure or figure[0] in (run / "site" / link.get_attribute("href")).read_text()


def test_two_models_are_counted_ordered_and_marked_as_the_command_does(page, run):
    open_view(page, "view=compare&board=corpus de-en&model=tiny&other=huge".replace(" ", "+"))
    references = [row.split("\t")[2] for row in (run.parent / "corpus.tsv").read_text().splitlines()[1:]]

    def sentence_scores(number):
        texts = (run.parent / f"{number}.de-en.txt").read_text().replace("Translation: ", "").splitlines()
        return [round(sacrebleu.sentence_chrf(t, [r]).score, 2) for t, r in zip(texts, references, strict=True)]

    leads = [a - b for a, b in zip(sentence_scores(0), sentence_scores(3), strict=True)]
    wins, ties, losses = sum(x > 0 for x in leads), leads.count(0), sum(x < 0 for x in leads)
    expect(page.locator(".tally")).to_contain_text(f"A wins {wins}, ties {ties} and loses {losses}")

    explained = babelgap.compare_run(run, pair="de-en", systems=["tiny", "huge"], metrics="chrf", explain=True)
    costliest = [loss["source"] for loss in explained["explanation"]["losses"]["tiny"]]
    assert page.locator(".segment .text[lang=de]").all_inner_texts()[:3] == costliest

    table = page.get_by_role("region", name="Where the difference lies")
    row = table.locator("tr", has_text="law")
    is_significant = float(row.locator("td").last.inner_text()) < 0.05
    expect(row.locator(".tag.loses")).to_have_count(int(is_significant))
    row.get_by_role("link").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("15 of 30 segments")

    page.locator("#choose-other").select_option("tiny")
    expect(page.locator(".tally")).to_contain_text(f"A wins {losses}, ties {ties} and loses {wins}")
    expect(page.locator("#choose-model")).to_have_value("huge")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_differences_of_two_models_download_as_latex_that_compiles(page, tmp_path):
    open_view(page, "view=compare&model=tiny")
    page.wait_for_selector(".tally")
    for name in page.locator("#choose-other option").evaluate_all("options => options.map(each => each.value)")[::-1]:
        if name == "tiny":
            continue
        page.locator("#choose-other").select_option(name)
        table = page.get_by_role("region", name="Where the difference lies")
        expect(table.locator("thead")).to_contain_text(name)
        with page.expect_download() as download:
            page.get_by_role("link", name="LaTeX").first.click()
        latex = download.value.path().read_text()
        figures = re.findall(r"\d+\.\d+", table.locator("tbody").inner_text())
        assert figures == re.findall(r"\d+\.\d+", latex.partition("midrule")[2])
        assert latex.count("textbf") == table.locator(".tag").count()
        compile_paper(latex, tmp_path)


@pytest.fixture(scope="module")
def priced(tmp_path_factory):
    home = tmp_path_factory.mktemp("priced")
    (home / "de.txt").write_text("Das Haus ist alt.\nWir gehen heim.\n")
    (home / "en.txt").write_text("The house is old.\nWe go home.\n")

    def reply(_):
        return completion("The house is old.") | {"usage": {"prompt_tokens": 500_000, "completion_tokens": 0}}

    with serving(reply) as server:
        models = [
            {"model": name, "base_url": server.url, "price": {"input": price, "output": 0}}
            for name, price in (("cheap", 1), ("dear", 8))
        ]
        config = {"pairs": "de-en", "corpora": [{"files": {"de": "de.txt", "en": "en.txt"}}], "models": models}
        (home / "sweep.yaml").write_text(json.dumps(config | {"metrics": "chrf,bleu", "bias": False}))
        babelgap.run(home / "sweep.yaml", out=home / "run")
    return home / "run"


def test_cost_stands_beside_quality_and_a_point_says_its_name(page, priced):
    page.goto((priced / "site" / "index.html").as_uri())
    expect(page.get_by_role("region", name="Board").locator("tr", has_text="dear")).to_contain_text("8.00")
    point = page.get_by_role("button", name="dear: chrF")
    expect(point.locator("span")).to_be_hidden()
    point.tap()
    expect(point.locator("span")).to_be_visible()
    expect(point).to_contain_text("cost 8")


def test_the_user_chooses_the_columns_of_a_directions_one_table(priced, tmp_path):
    def headings(**options):
        babelgap.leaderboard([priced], out=tmp_path, **options)
        (table,) = tmp_path.glob("tables/*de-en.tex")
        (line,) = re.findall(r"\\toprule\n(.*)", table.read_text())
        return re.findall(r"\{(.*?)\}", line)[5:]

    assert headings() == ["BLEU", "Cost", "Tokens in / out", "Latency s (p95)"]
    assert headings(columns="cost, Problems") == ["Cost", "Problems"]
    with pytest.raises(babelgap.InputError, match="No board has the column comet"):
        headings(columns="comet")


def test_a_slice_leads_to_its_own_segments_where_a_model_lacks_some(page, tmp_path):
    rows = [{"id": n, "source": f"Das ist Haus {n}.", "reference": f"This is house {n}."} for n in range(12)]
    rows = [row | {"domain": ("law", "news")[row["id"] % 2]} for row in rows]
    (tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for name, first, word in (("whole", 0, "house"), ("lacking", 1, "home")):
        outputs = [{"id": n, "translation": f"This is {word} {n}."} for n in range(first, 12)]
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, outputs)))
    models = [{"name": name, "engine": "recorded", "files": f"{name}.jsonl"} for name in ("whole", "lacking")]
    config = {"pairs": "de-en", "corpora": [{"table": "corpus.jsonl"}], "models": models}
    (tmp_path / "sweep.yaml").write_text(json.dumps(config | {"metrics": "chrf", "bias": False}))
    babelgap.run(tmp_path / "sweep.yaml", out=tmp_path / "run")
    page.goto((tmp_path / "run" / "site" / "index.html").as_uri() + "#view=compare&order=corpus")
    page.get_by_role("link", name="chrF, law").click()
    expect(page.locator(".segment .text[lang=de]")).to_have_text([f"Das ist Haus {n}." for n in range(2, 12, 2)])
