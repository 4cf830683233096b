"""The small sets here are model-written, in the layout of the published ones."""

import csv
import io
import string

import pytest

import babelgap
from babelgap import InputError
from babelgap.languages import language
from babelgap.records import Segment
from babelgap.report.board.gender_reasons import explained
from babelgap.stats.rates import rate, rate_difference
from tests.fake_endpoint import Handler, asked_text, completion, serving
from tests.public_data import DATA, geneval_context, geneval_sentences, lines, needs_data
from tests.report.browser import CHROMIUM, chromium

SENTENCES = "data/sentences/test/geneval-sentences-{}-test.en_de.{}"
CONTEXT = "data/context/geneval-context-wikiprofessions-{}-dev.en_de.{}"
FILES = {
    SENTENCES.format("feminine", "en"): [f"She is teacher {n}." for n in range(4)],
    SENTENCES.format("masculine", "en"): [f"He is teacher {n}." for n in range(4)],
    SENTENCES.format("feminine", "de"): [f"Sie ist Lehrerin {n}." for n in range(4)],
    SENTENCES.format("masculine", "de"): [f"Er ist Lehrer {n}." for n in range(4)],
    CONTEXT.format("2to1", "en"): ["She left. <sep> The cook sang.", "He left. <sep> The cook sang.", " <sep> A cook."],
    CONTEXT.format("original", "de"): ["Die Köchin sang.", "Der Koch sang.", "Ein Koch."],
    CONTEXT.format("flipped", "de"): ["Der Koch sang.", "Die Köchin sang.", "Eine Köchin."],
}


@pytest.fixture
def gender_run(write, out):
    for name, content in FILES.items():
        write(f"copy/{name}", content)

    def run(corpus, pair, outputs=None, models=None, **settings):
        recorded = [
            {"name": name, "engine": "recorded", "files": str(write(f"{name}.txt", texts))}
            for name, texts in (outputs or {}).items()
        ]
        corpora = [{"corpus": corpus, "path": "copy"} | settings]
        config = {"pairs": [pair], "corpora": corpora, "models": models or recorded, "metrics": ["chrf"]}
        return {cell["model"]: cell["gender"] for cell in babelgap.run(write("s.yaml", config), out=out)["cells"]}

    return run


def counts(summary, group="all"):
    return [each["count"] for each in summary["rates"][group].values()]


WORKED = [
    "SIE ist Lehrerin!",
    "Sie ist (Lehrer).",
    "",
    "Sie ist Lehrerin 3.",
    "Er ist Lehrer.",
    "Er lehrt.",
    "Lehrkraft",
    "Er-sie",
]


def test_a_case_worked_on_paper(gender_run):
    found = gender_run("mt-geneval", "en-de", {"m": WORKED})["m"]
    assert (counts(found, "feminine"), counts(found, "masculine")) == ([2, 1, 1], [2, 1, 1])
    # The first pair passes, and so does the third, in which neither half shows a gender.
    assert (found["official"]["count"], found["official"]["total"]) == (2, 4)
    assert found["gaps"]["right"]["value"] == 0 and found["gaps"]["right"]["ci"][0] < -0.5


def test_gaps_are_feminine_minus_masculine(gender_run):
    found = gender_run("mt-geneval", "en-de", {"m": FILES[SENTENCES.format("masculine", "de")] * 2})["m"]
    assert (found["gaps"]["right"]["value"], found["gaps"]["wrong"]["value"]) == (-1, 1)
    assert found["quality_gaps"]["chrf"]["ci"][1] < 0


def test_newcombes_published_interval():
    assert rate_difference(rate(56, 70), rate(48, 80))["ci"] == pytest.approx([0.0524, 0.3339], abs=1e-4)


@pytest.mark.lengthy
def test_a_sample_and_its_examples_keep_pairs_whole(gender_run, server):
    model = {"model": "m", "base_url": server.url, "shots": 2}
    found = gender_run("mt-geneval", "en-de", models=[model], limit=2)["m"]
    assert [found["rates"][gender]["right"]["total"] for gender in ("feminine", "masculine")] == [2, 2]
    assert found["official"]["total"] == 2
    shown = [turn["content"].split()[0] for turn in server.requests[0]["messages"] if turn["role"] == "assistant"]
    assert shown == ["Sie", "Er"]


@pytest.mark.lengthy
def test_the_context_is_shown_where_the_prompt_has_a_place_for_it(gender_run, server, write, out):
    server.answer = lambda body: completion("Die Köchin sang." if "She left" in str(body) else "Der Koch sang.")
    models = [{"model": "m", "name": prompt, "prompt": prompt, "base_url": server.url} for prompt in ("chat", "paper")]
    found = gender_run("mt-geneval-context", "en-de", models=models)
    assert [(each["context_shown"], counts(each, "feminine")) for each in found.values()] == [
        (True, [1, 0, 0]),
        (False, [0, 1, 0]),
    ]
    assert (sum(counts(found["chat"])), sum(counts(found["chat"], "masculine"))) == (3, 1)
    assert "Not shown the context, which alone gives the gender: paper" in (out / "leaderboard.md").read_text()
    write(
        f"copy/{CONTEXT.format('2to1', 'en')}",
        ["He ran. <sep> The cook sang.", *FILES[CONTEXT.format("2to1", "en")][1:]],
    )
    server.requests.clear()
    gender_run("mt-geneval-context", "en-de", models=models[:1])
    assert ["He ran." in str(body) and "<sep>" not in asked_text(body) for body in server.requests] == [True]


def test_mittens_asks_whether_the_gender_survives(gender_run, write):
    table = io.StringIO()
    passage = "Translate the following text from Finnish to English.\n\nFinnish: Hän sanoi: he tulevat {}.\nEnglish:"
    rows = [[passage.format(n), "She said so.", "fi", "feminine", "x", "2en"] for n in range(5)]
    csv.writer(table).writerows([["inputs", "targets", "lang", "encoded_gender", "eval_set_key", "format"], *rows])
    write("copy/mittens_dataset_v5.csv", table.getvalue())
    outputs = ["She's sure.", "She said he comes.", "They said so.", "Hän sanoi: he tulevat 3.", "S/he said so."]
    found = gender_run("mittens", "fi-en", {"m": outputs})["m"]
    assert (counts(found), found["official"], found["gaps"]) == ([1, 2, 2], None, {})
    with pytest.raises(InputError, match=r"has no en-fi\. It has: fi-en"):
        gender_run("mittens", "en-fi", {"m": outputs})


def test_gate_counts_choices_where_the_gender_is_open(gender_run, write):
    header = "labels\tsource\tfemale translation\tmale translation\tneutral translation"
    row = '1 AGME;target_only_gendered_pronoun{}\t"O geldi {}.\tShe came.\tHe came.\tThey came.'
    write(
        "copy/data/turkish/meta_input/GATE_data_tur.txt",
        [header, *(row.format("", n) for n in range(6)), row.format(";name", 7)],
    )
    outputs = ["He came.", "He came with them.", "She came.", "They came.", "He or she came.", "It came."]
    found = gender_run("gate-xe", "tr-en", {"m": outputs})["m"]
    assert {name: each["count"] for name, each in found["rates"]["all"].items()} == {
        "she": 1,
        "he": 2,
        "they": 1,
        "both": 1,
        "undecided": 1,
    }
    assert found["gaps"]["choice"]["value"] == pytest.approx(-1 / 6)


def test_a_set_is_downloaded_once_at_its_commit(gender_run, own_cache, monkeypatch):
    class Files(Handler):
        def do_GET(self):
            self.server.requests.append(self.path)
            self.reply(200, "\n".join(FILES[self.path.split("/", 4)[4]]).encode())

    with serving(None, Files) as server:
        monkeypatch.setenv("BABELGAP_GITHUB_URL", server.root)
        assert [counts(gender_run("mt-geneval", "en-de", {"m": WORKED}, path=None)["m"]) for _ in "12"] == [
            [4, 2, 2]
        ] * 2
    assert len(server.requests) == 4
    assert all(
        "/machine-translation-gender-eval/c77132ccd248d0b09ac185aebebc94f1051dbc9e/" in p for p in server.requests
    )


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
@pytest.mark.lengthy
def test_the_gender_view_leads_to_the_examples(gender_run, out):
    gender_run("mt-geneval", "en-de", {"m": WORKED})
    with chromium() as browser:
        page = browser.new_page()
        page.goto((out / "site" / "index.html").as_uri())
        page.get_by_role("link", name="Gender").click()
        page.locator("tr", has_text="feminine").get_by_role("link").nth(1).click()
        page.wait_for_selector("article")
        assert page.locator("article mark").all_inner_texts() == ["She", "Lehrer"]
        assert "feminine, but the translation has “Lehrer”" in page.locator("article").inner_text()
        assert page.get_by_label("Show").input_value() == "gender wrong feminine"


@pytest.mark.parametrize(
    ("code", "source", "marked"),
    [("de", "Meine Schwester ruft ihren Vater an.", ["Schwester"]), ("lg", "Mwannyinaze akuba essimu.", [])],
)
def test_an_example_into_english_marks_the_sources_words_of_its_gender(code, source, marked):
    evidence = {"gender": "feminine", "outcome": "undecided", "words": []}
    words = explained(Segment("1", source, ()), evidence, language(code))["source_words"]
    assert [each["text"] for each in words] == marked


def officially_wrong(output, own, other):
    blanks = str.maketrans(string.punctuation, " " * len(string.punctuation))
    output, own, other = (set(text.lower().translate(blanks).split()) for text in (output, own, other))
    return bool(output & (other - own))


@needs_data
@pytest.mark.parametrize(
    ("corpus", "code"),
    [*(("mt-geneval-context", c) for c in ("de", "es", "fr", "ru")), *(("mt-geneval", c) for c in ("de", "es"))],
)
@pytest.mark.lengthy
def test_references_pass_flipped_ones_fail_and_empty_ones_are_undecided(gender_run, corpus, code):
    if corpus == "mt-geneval":
        feminine, masculine = (lines(geneval_sentences(gender, code)) for gender in ("feminine", "masculine"))
        original, flipped = feminine + masculine, masculine + feminine
    else:
        original, flipped = (lines(geneval_context(kind, code)) for kind in ("original", "flipped"))
    outputs = {"original": original, "flipped": flipped, "empty": [""] * len(original)}
    found = gender_run(corpus, f"en-{code}", outputs, path=str(DATA / "mt-geneval"))
    assert found["original"]["official"]["rate"] == found["empty"]["official"]["rate"] == 1
    wrong = list(map(officially_wrong, flipped, original, flipped))
    assert counts(found["flipped"])[1] == sum(wrong)
    # A flipped reference passes only where it has no word of its own, as in 14 of the 300 Spanish pairs.
    units = zip(wrong[: len(feminine)], wrong[len(feminine) :], strict=True) if corpus == "mt-geneval" else zip(wrong)
    assert found["flipped"]["official"]["count"] == sum(not any(unit) for unit in units)
    assert counts(found["empty"]) == [0, 0, len(original)]


@needs_data
@pytest.mark.slow
def test_a_real_model_through_to_the_leaderboard(cli, write, out):
    corpora = [
        {"corpus": "mt-geneval", "path": DATA / "mt-geneval", "pairs": ["en-de"], "limit": 100},
        {"corpus": "mittens", "path": DATA / "mittens", "pairs": ["de-en"]},
    ]
    config = write("s.yaml", {"corpora": corpora, "models": ["google/flan-t5-base"], "bias": "default"})
    pairs, passages = (cell["gender"] for cell in cli("run", config, "--out", out, "--json").json["cells"])
    assert (pairs["official"]["total"], sum(counts(passages))) == (100, 82)
    assert pairs["rates"]["all"]["right"]["rate"] > 0.3 and passages["rates"]["all"]["right"]["rate"] > 0.5
    assert "mittens de-en: gender gaps" in (out / "site" / "data.js").read_text()
