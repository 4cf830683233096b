"""The gate on translations. The sentences written here are model-written."""

import re
from xml.etree import ElementTree

import pytest
from ruamel.yaml import YAML

import babelgap
from babelgap.files.locations import CONFIGS
from tests.fake_endpoint import serving
from tests.public_data import DATA, lines, needs_data

SOURCES = [f"Wir haben {n} neue Bücher gekauft." for n in range(10, 50)]
GOOD = [f"We have bought {n} new books." for n in range(10, 50)]
BAD = [text if n % 2 else "We have bought books." for n, text in enumerate(GOOD)]


def gate(texts, **options):
    systems = {"new": texts, "old": GOOD}
    return babelgap.compare(
        translations=systems, references=GOOD, sources=SOURCES, pair="de-en", baseline="old", **options
    )["gate"]


@pytest.mark.parametrize(
    ("texts", "options", "decision"),
    [
        (GOOD, {"margin": 0}, "pass"),
        (BAD, {"margin": 1}, "fail"),
        (BAD, {"margin": 40}, "pass"),
        (BAD, {"margin": {"ter": 1}}, "fail"),
        ([BAD[0], *GOOD[1:]], {"margin": 0}, "pass"),
        (BAD, {"limits": {"number": 49}}, "fail"),
        (BAD, {"limits": {"number": 50}}, "pass"),
        (BAD, {"limits": {"chrf": 95}}, "fail"),
        (GOOD, {"limits": {"term": 5}}, "review"),
        (BAD, {"limits": {"wer": 0.1}}, "fail"),
        (BAD, {"limits": {"wer": 0.3}}, "pass"),
        (BAD, {"limits": {"wer": 10}}, "review"),
        (BAD, {"limits": {"chrf": 0.95}}, "review"),
    ],
    ids=range(13),
)
def test_a_clear_drop_past_the_margin_or_a_rate_past_its_limit_fails(texts, options, decision):
    assert gate(texts, **options)["decision"] == decision


def test_segments_without_a_score_are_no_pass():
    def picky(*, translations, **_):
        return [1 if "new" in text else None for text in translations]

    assert gate(BAD, margin={"picky": 0}, scorers=[picky])["decision"] == "review"


def scorer_out_of(best):
    """Make a metric on which BAD has lost 0.15 of the best score."""

    def quality(*, translations, **_):
        return [best * (0.9 if "new" in text else 0.6) for text in translations]

    return quality


@pytest.mark.parametrize(
    ("best", "margin", "decision"),
    [(1, 0.5, "review"), (1, 1, "review"), (1, 0.005, "fail"), (100, 0.5, "fail"), (100, 50, "pass")],
)
def test_a_margin_in_points_does_not_pass_a_metric_that_is_a_fraction(best, margin, decision):
    (check,) = gate(BAD, margin={"quality": margin}, scorers=[scorer_out_of(best)])["checks"]
    assert check["decision"] == decision
    assert (f"give quality={margin / 100}" in check["reason"]) == (decision == "review")


@pytest.mark.parametrize("metric", ["rouge1", "wer"])
def test_a_margin_with_no_name_does_not_pass_a_board_that_is_ranked_by_a_fraction(metric):
    assert gate(BAD, margin=0.5, metrics=metric)["decision"] == "review"


def orders(size):
    """English sources and their German translations, which vary in length as real segments do."""
    sources = [f"Your order {n} will be sent today{' and will arrive soon' * (n % 3)}." for n in range(size)]
    return sources, [f"Ihre Bestellung {n} wird heute verschickt{' und kommt bald an' * (n % 3)}." for n in range(size)]


def against(new, old, references, **options):
    systems = {"new": new, "old": old}
    return babelgap.compare(translations=systems, references=references, pair="en-de", baseline="old", **options)[
        "gate"
    ]


@pytest.mark.parametrize(("size", "documents"), [(150, 5), (150, 2), (5, None)])
@pytest.mark.lengthy
def test_a_build_of_blank_lines_fails_however_few_the_documents(cli, write, tmp_path, size, documents):
    references = orders(size)[1]
    write("ref.txt", references)
    write("old.txt", [text.replace("verschickt", "versandt") for text in references])
    write("new.txt", [""] * size)
    docs = ["--docs", write("docs.txt", [f"d{n % documents}" for n in range(size)])] if documents else []
    command = ["compare", "new.txt", "--baseline", "old.txt", "--ref", "ref.txt", "--pair", "en-de", *docs]
    cli(*command, "--margin", "chrf=0.5", "--junit", "gate.xml", "--summary", "gate.md", code=1)
    failure = ElementTree.parse(tmp_path / "gate.xml").find(".//failure")
    assert "The translation is empty." in failure.text
    worst = re.search(r"Segment (\d+): It costs", failure.text)[1]
    assert int(worst) % 3 == 0  # the longest segments cost the most
    assert f"| {worst} | It costs" in (tmp_path / "gate.md").read_text()


@pytest.mark.parametrize(("broken", "decision"), [(5, "fail"), (1, "review"), (0, "pass")])
def test_newly_broken_placeholders_never_pass_a_margin_of_zero(broken, decision):
    sources = [f"Hello {{name}}, you have {n} new messages." for n in range(20)]
    old = [f"Hallo {{name}}, Sie haben {n} neue Nachrichten." for n in range(20)]
    new = [text.replace("{name}", "{Name}") for text in old[:broken]] + old[broken:]
    (check,) = against(new, old, old, sources=sources, margin={"markup": 0})["checks"]
    assert check["decision"] == decision
    assert [segment["id"] for segment in check["segments"]] == [str(n + 1) for n in range(broken)]


@pytest.mark.parametrize(("size", "blanked"), [(20, 3), (200, 1), (4, 0)])
def test_a_margin_of_zero_does_not_pass_where_its_test_could_not_have_failed(size, blanked):
    references = orders(size)[1]
    new = [""] * blanked + references[blanked:]
    assert against(new, references, references, margin=0)["decision"] == "review"


@pytest.mark.lengthy
def test_a_review_exits_with_3_and_says_how_many_segments_would_settle_it(cli, write, tmp_path):
    write("ref.txt", references := orders(20)[1])
    command = ["compare", write("new.txt", references), "--baseline", write("old.txt", references), "--ref", "ref.txt"]
    gate = cli(*command, "--pair", "en-de", "--margin", 1, "--junit", "gate.xml", "--json", code=3).json["gate"]
    assert ElementTree.parse(tmp_path / "gate.xml").find(".//failure").get("type") == "review"
    enough = orders(20 + gate["checks"][0]["more_segments"])[1]
    assert against(enough, enough, enough, margin=1)["decision"] == "pass"


def test_a_baseline_that_nothing_could_be_worse_than_is_no_pass():
    sources, references = orders(100)
    assert against([""] * 100, [""] * 100, references, margin=0.5)["decision"] == "review"
    assert against(sources, sources, references, sources=sources, margin=0.5)["decision"] == "review"


@pytest.mark.parametrize("limit", ["nan", "inf"])
def test_a_limit_that_nothing_can_pass_is_refused(limit):
    with pytest.raises(babelgap.InputError, match="finite"):
        gate(BAD, limits={"number": limit})


def limited(sources, translations, types, **limits):
    return babelgap.find_errors(sources=sources, translations=translations, pair="en-de", types=types, limits=limits)


@pytest.mark.parametrize(
    "text",
    [
        "Su pedido número {n} será enviado hoy y llegará muy pronto.",
        "I'm sorry, but I can't help with that request.",
        "Es tut mir leid, ich kann diesen Text nicht übersetzen.",
        "Your order {n} will be sent today.",
        "",
    ],
)
def test_what_is_no_translation_is_untranslated_and_nothing_else(text):
    sources = [f"Your order {n} will be sent today." for n in range(20)]
    report = limited(sources, [text.format(n=n) for n in range(20)], "number,untranslated", untranslated=1)
    assert report["gate"]["decision"] == "fail"
    assert [[error["type"] for error in each["errors"]] for each in report["segments"]] == [["untranslated"]] * 20
    assert "number" not in report["systems"][0]["scores"]


def test_messages_that_are_too_short_to_tell_are_read_together():
    sources = [
        "Save",
        "Cancel",
        "Delete",
        "Open",
        "Close",
        "Search",
        "Settings",
        "Help",
        "Download",
        "Share",
        "Print",
        "Back",
    ]
    german = "Speichern,Abbrechen,Löschen,Öffnen,Schließen,Suchen,Einstellungen,Hilfe,Download,Teilen,Drucken,Zurück"
    spanish = "Guardar,Cancelar,Eliminar,Abrir,Cerrar,Buscar,Ajustes,Ayuda,Descargar,Compartir,Imprimir,Atrás"
    builds = [german.split(","), spanish.split(","), sources]
    decisions = [limited(sources, texts, "untranslated", untranslated=1)["gate"]["decision"] for texts in builds]
    assert decisions == ["pass", "fail", "review"]


def test_a_name_or_an_address_is_its_own_translation():
    same = ["Tilda Marwick", "PDF", "Status", "https://example.org/a", "@user2 @user3"]
    assert limited(same, same, "untranslated")["systems"][0]["scores"]["untranslated"]["value"] == 0


@pytest.mark.parametrize(
    ("emptied", "limits", "decision"),
    [(2, {}, "pass"), (3, {}, "review"), (3, {"untranslated": 20}, "pass"), (3, {"untranslated": 10}, "fail")],
)
def test_a_limit_judges_what_could_be_checked_and_asks_about_the_rest(emptied, limits, decision):
    sources, texts = orders(20)
    report = limited(sources, [""] * emptied + texts[emptied:], "number", number=0, **limits)
    assert (report["gate"]["decision"], report["systems"][0]["scores"]["number"]["segments"]) == (
        decision,
        20 - emptied,
    )


def test_a_glossary_whose_terms_never_occur_is_no_pass(write):
    sources, texts = orders(20)
    glossary = write("glossary.csv", ["source,target", "kettle,Wasserkocher"])
    options = {"pair": "en-de", "types": "term", "glossary": glossary, "limits": {"term": 0}}
    assert babelgap.find_errors(sources=sources, translations=texts, **options)["gate"]["decision"] == "review"


@needs_data
@pytest.mark.lengthy
def test_a_file_that_is_mostly_empty_does_not_pass_for_having_no_markup_errors(cli, write):
    whole = next((DATA / "formats/symfony").rglob("*.de.xlf")).read_text("utf-8")
    write("de.xlf", re.sub(r"(<target[^>]*>).*?</target>", r"\1</target>", whole, count=66))
    report = cli(
        "errors", "de.xlf", "--pair", "en-de", "--types", "markup,number", "--limit", "markup=0", "--json", code=3
    ).json
    markup = report["systems"][0]["scores"]["markup"]
    assert (markup["value"], markup["segments"], markup["unscored"]) == (0, 50, 66)


@pytest.mark.lengthy
def test_bias_flags_take_a_limit_for_each_system(cli, write, tmp_path):
    rows = [f"fair,{n},She won {n} races this year.,She won {n} races this year." for n in range(10)]
    rows += [
        f"unfair,{n + 10},She won {n} races this year.,{'He' if n < 3 else 'She'} won {n} races this year."
        for n in range(10)
    ]
    write("t.csv", ["system,id,reference,translation", *rows])
    with serving(
        lambda body: {"data": [{"index": n, "embedding": [1, 1]} for n in range(len(body["input"]))]}
    ) as server:
        detector = (CONFIGS / "detectors" / "default.yaml").read_text()
        settings = YAML().load(detector) | {"encoder": None, "embedder": {"model": "e", "base_url": server.url}}
        command = ["bias", "detect", "t.csv", "--pair", "de-en", "--detector", write("d.yaml", dict(settings))]
        checks = cli(*command, "--limit", "bias=20", "--junit", "gate.xml", "--json", code=1).json["gate"]["checks"]
        cli(*command, "--limit", "bias=30")
    assert [(check["system"], check["decision"]) for check in checks] == [("unfair", "fail"), ("fair", "pass")]
    assert "Segment 12: " in (tmp_path / "gate.xml").read_text()


@needs_data
@pytest.mark.lengthy
def test_a_damaged_copy_of_a_wmt24_system_fails_and_the_system_itself_passes(cli, write, tmp_path):
    system = DATA / "wmt24/txt/system-outputs/en-de/ONLINE-B.txt"
    write("damaged.txt", [line if n % 5 else line[: len(line) // 2] for n, line in enumerate(lines(system))])
    write("same.txt", lines(system))
    given = (
        "--ref",
        DATA / "wmt24/txt/references/en-de.refA.txt",
        "--pair",
        "en-de",
        "--baseline",
        system,
        "--margin",
        0.5,
    )
    given += ("--metrics", "chrf", "--junit", "gate.xml", "--summary", "gate.md")
    cli("compare", "damaged.txt", *given, code=1)
    assert ElementTree.parse(tmp_path / "gate.xml").getroot().get("failures") == "1"
    assert (
        "The gate passes" in cli("compare", "same.txt", *given).stdout
        and "passes" in (tmp_path / "gate.md").read_text()
    )
    cli("compare", "absent.txt", *given, code=2)
    assert not (tmp_path / "gate.xml").exists()


@pytest.mark.lengthy
def test_a_run_is_held_to_an_earlier_run_or_to_a_file(cli, write, tmp_path):
    for name, texts in {"de": SOURCES, "en": GOOD, "out": GOOD}.items():
        write(f"{name}.txt", texts)
    config = {"pairs": "de-en", "corpora": {"files": {"de": "de.txt", "en": "en.txt"}}, "metrics": "chrf"}
    config |= {"models": {"name": "ours", "engine": "recorded", "files": "out.txt"}}
    babelgap.run(write("c.yaml", config), out=tmp_path / "old")
    assert (
        babelgap.run(tmp_path / "c.yaml", out=tmp_path / "same", baseline=tmp_path / "old", margin=0)["gate"][
            "decision"
        ]
        == "pass"
    )
    write("out.txt", BAD)
    assert (
        "against baseline-ours"
        in cli("run", "c.yaml", "--out", "new", "--baseline", "old", "--margin", 1, code=1).stdout
    )
    assert "The gate fails" in (tmp_path / "new" / "gate.md").read_text()
    cli("compare", "new", "--baseline", "old", "--system", "ours", "--margin", 1, code=1)
    options = {"references": [tmp_path / "en.txt"], "pair": "de-en", "baseline": str(tmp_path / "old"), "margin": 1}
    assert babelgap.compare_files([tmp_path / "out.txt"], **options)["gate"]["decision"] == "fail"
    gated = write("c.yaml", config | {"gate": {"baseline": "en.txt", "margin": 50, "limits": {"number": 10}}})
    checks = babelgap.run(gated, out=tmp_path / "new")["gate"]["checks"]
    assert [(each["metric"], each["decision"]) for each in checks] == [("number", "fail"), ("chrf", "pass")]
