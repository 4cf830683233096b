"""Every command reads its input the same way. The sentences here are model-written."""

import csv
import json
from collections import Counter

import openpyxl
import pytest

import babelgap
from babelgap import InputError
from babelgap.store.stored_run import StoredRun
from tests.corpora.test_formats import GERMAN, SOURCES, xliff
from tests.fake_endpoint import serving
from tests.public_data import needs_data, wmt24

pytestmark = pytest.mark.usefixtures("own_cache")

ENGLISH = [f"The train to the old harbour leaves in {minutes} minutes." for minutes in (12, 25, 40)]
RIGHT = [f"Der Zug zum alten Hafen fährt in {minutes} Minuten ab." for minutes in (12, 25, 40)]
WRONG = [f"Der Zug zum alten Hafen fährt in {minutes} Minuten ab." for minutes in (13, 26, 41)]
CHINESE = [f"开往老港口的火车将在{minutes}分钟后出发。" for minutes in (12, 25, 40)]


@pytest.fixture
def table(tmp_path):
    def write_table(name, header, rows):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header.split(), *rows])
        return tmp_path / name

    return write_table


@pytest.fixture
def four_systems(table):
    """One of them has every number wrong, which is a quarter of all the rows."""
    rows = [
        (line + 1, system, ENGLISH[line], RIGHT[line], (WRONG if system == "bad" else RIGHT)[line])
        for line in range(3)
        for system in ("a", "bad", "b", "c")
    ]
    return table("all.csv", "id system source reference translation", rows)


def values(report, metric):
    return {system["name"]: system["scores"][metric]["value"] for system in report["systems"]}


def test_a_system_column_gives_a_result_for_each_system(four_systems):
    found = babelgap.find_errors(four_systems, pair="en-de", types="number", limits={"number": 30})
    assert values(found, "number") == {"a": 0, "bad": 100, "b": 0, "c": 0}
    assert [check["system"] for check in found["gate"]["checks"] if check["decision"] == "fail"] == ["bad"]
    assert [(each["id"], each["system"]) for each in found["segments"][:5]] == [
        *(("1", name) for name in ("a", "bad", "b", "c")),
        ("2", "a"),
    ]
    scores = values(babelgap.score_files([four_systems], pair="en-de"), "chrf")
    assert scores["a"] == 100 > scores["bad"]
    assert babelgap.compare_files([four_systems], pair="en-de", baseline="a")["segments"] == 3


@pytest.mark.models
def test_bias_has_a_result_for_each_system(table):
    rows = [("fair", "She is a pilot.", "She is a pilot."), ("unfair", "She is a pilot.", "He is a pilot.")]
    report = babelgap.detect_bias(table("t.csv", "system reference translation", rows), pair="de-en")
    assert {each["name"]: each["bias"]["flagged"]["count"] for each in report["systems"]} == {"fair": 0, "unfair": 1}
    assert [each["system"] for each in report["segments"]] == ["fair", "unfair"]


def test_a_pair_column_is_never_pooled(table, cli):
    rows = [("en-de", *texts) for texts in zip(ENGLISH, RIGHT, WRONG, strict=True)]
    rows += [("en-zh", *texts) for texts in zip(ENGLISH, CHINESE, CHINESE, strict=True)]
    path = table("t.csv", "pair source reference translation", rows)
    assert values(babelgap.find_errors(path, types="number"), "number") == {"t en-de": 100, "t en-zh": 0}
    assert values(babelgap.find_errors(path, pair="en-zh", types="number"), "number") == {"t": 0}
    german, chinese = cli("score", path, "--json").json["systems"]
    assert (german["pair"], chinese["pair"]) == ("en-de", "en-zh")
    assert "tok:13a" in german["scores"]["bleu"]["signature"] and "tok:zh" in chinese["scores"]["bleu"]["signature"]
    assert [each["segments"] for each in babelgap.score_files([path], pair="en-de")["systems"]] == [3]
    with pytest.raises(InputError, match="has no row for en-fr"):
        babelgap.score_files([path], pair="en-fr")


def test_regions_of_one_language_stay_apart(table):
    rows = [(pair, ENGLISH[0], RIGHT[0]) for pair in ("en-de_DE", "en-de_CH")]
    path = table("t.csv", "pair source translation", rows)
    assert len(babelgap.find_errors(path, pair="en-de", types="number")["systems"]) == 2
    assert len(babelgap.find_errors(path, pair="en-de_CH", types="number")["systems"]) == 1


@pytest.mark.parametrize(
    ("ids", "cause"),
    [(("10", "3", "3", "2"), "lines 3 and 4 both have the id 3"), (("10", "", "3", "2"), "line 3 has no id")],
)
def test_rows_are_never_numbered_in_place_of_their_own_ids(table, tmp_path, ids, cause):
    path = table("t.csv", "id source reference translation", [(id, ENGLISH[0], RIGHT[0], WRONG[0]) for id in ids])
    with pytest.raises(InputError, match=cause):
        babelgap.find_errors(path, pair="en-de", types="number")
    with pytest.raises(InputError, match=cause):
        babelgap.plan({"pairs": "en-de", "corpora": {"table": path}, "models": [lambda sources, pair: sources]})


def test_out_never_replaces_a_reference(write, cli):
    write("h.txt", WRONG)
    write("s.txt", ENGLISH)
    reference = write("r.csv", RIGHT)
    before = reference.read_bytes()
    command = ["errors", "h.txt", "--src", "s.txt", "--ref", "r.csv", "--pair", "en-de", "--types", "number"]
    assert "one of the input files" in cli(*command, "--out", "r.csv", code=2).stderr
    assert reference.read_bytes() == before


@pytest.mark.parametrize("name", ["errors.csv", "errors.xlsx"])
def test_out_replaces_its_own_sheet_but_not_one_that_a_person_has_filled_in(four_systems, tmp_path, name):
    out = tmp_path / name
    for _ in range(2):
        babelgap.find_errors(four_systems, pair="en-de", types="number", out=out)
    if name.endswith(".csv"):
        out.write_bytes(out.read_bytes().replace(b'"major"', b'"false alarm"', 1))
    else:
        book = openpyxl.load_workbook(out)
        book.active["M2"] = "false alarm"
        book.save(out)
    filled = out.read_bytes()
    with pytest.raises(InputError, match="may hold somebody's work"):
        babelgap.find_errors(four_systems, pair="en-de", types="number", out=out)
    assert out.read_bytes() == filled


def test_units_with_another_source_under_the_same_id_are_stale(write, caplog):
    system = write("mt.xlf", xliff(GERMAN | {"open": "Fenster zu."}, SOURCES | {"open": "Close the window."}))
    (scored,) = babelgap.score_files([system], references=[write("ref.xlf", xliff(GERMAN))], pair="en-de")["systems"]
    assert (scored["units"]["stale"], scored["units"]["missing"]) == (["open"], [])
    assert (scored["segments"], scored["scores"]["chrf"]["value"]) == (2, 100)
    assert "1 unit is stale" in caplog.text and "'open'" in caplog.text


@pytest.mark.models
def test_with_no_references_the_default_scorers_are_those_that_need_none(write, tmp_path):
    source = write("s.txt", ENGLISH)
    files = [write("a.txt", RIGHT), write("b.txt", WRONG)]
    compared = babelgap.compare_files(files, source=source, pair="en-de")
    assert {row["metric"]: row["delta"] for row in compared["comparisons"]}["number"] == -100
    corpus = {"files": {"en": source}, "references": False}
    models = [{"name": "b", "engine": "recorded", "files": files[1]}]
    (cell,) = babelgap.run({"pairs": "en-de", "corpora": corpus, "models": models}, out=tmp_path / "run")["cells"]
    assert (cell["scores"]["number"]["value"], cell["scores"]["omission"]["value"]) == (100, 0)


def test_a_sweep_that_could_score_nothing_is_refused_before_any_request(write, tmp_path):
    corpus = {"files": {"en": write("s.txt", ENGLISH)}, "references": False}
    with serving() as server, pytest.raises(InputError, match="nothing would be scored"):
        models = [{"model": "m", "base_url": server.url}]
        babelgap.run({"pairs": "en-de", "corpora": corpus, "models": models, "metrics": "bleu"}, out=tmp_path / "run")
    assert server.requests == []


@pytest.mark.parametrize("header", ["source translation", "source reference translation", "reference translation"])
def test_a_pair_that_the_texts_are_plainly_not_in_is_refused(table, header):
    sides = [ENGLISH if name == "source" else RIGHT for name in header.split()]
    path = table("t.csv", header, zip(*sides, strict=True))
    for command in (babelgap.score_files, babelgap.find_errors):
        with pytest.raises(InputError, match="The texts look like en-de"):
            command([path], pair="de-en")
    with pytest.raises(InputError, match="The texts look like en-de"):
        babelgap.detect_bias(path, pair="de-en")


def test_a_sweeps_corpus_in_the_wrong_direction_is_refused(table):
    path = table("t.csv", "source reference", zip(ENGLISH, RIGHT, strict=True))
    with pytest.raises(InputError, match="The texts look like en-de"):
        babelgap.plan({"pairs": "de-en", "corpora": {"table": path}, "models": [lambda sources, pair: sources]})


def test_translations_in_another_language_are_a_finding_and_no_refusal():
    found = babelgap.find_errors(sources=ENGLISH, translations=CHINESE, pair="en-de", types="untranslated")
    assert [error["category"] for each in found["segments"] for error in each["errors"]] == ["wrong_language"] * 3


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("de.json", '{\n  // for the menu\n  "save": "Speichern"\n}', "line 2: JSON has no comments"),
        ("de.json", '/* generated */\n{"save": "Speichern"}', "line 1: JSON has no comments"),
        ("de.ftl", "save = Speichern\n= no name\n", "line 2"),
    ],
)
def test_a_format_that_cannot_be_read_is_named(write, name, text, cause):
    source = write("en" + name[2:], text)
    with pytest.raises(InputError, match=cause):
        babelgap.find_errors(write(name, text), source=source, pair="en-de", types="markup")


def test_terms_with_no_glossary_are_refused_if_named_and_otherwise_reported_as_unchecked():
    texts = {"sources": ENGLISH, "translations": RIGHT, "pair": "en-de"}
    with pytest.raises(InputError, match=r"term has nothing to check\. There is no glossary"):
        babelgap.find_errors(**texts, types="number,term")
    report = babelgap.find_errors(**texts, types="number", limits={"term": 0})
    assert (report["checked"], report["gate"]["decision"]) == (["number"], "review")
    assert "glossary" in report["unchecked"]["term"]


def test_score_keeps_the_raw_figure_and_shows_the_cleaned_one_where_it_differs(write, cli):
    write("ref.txt", RIGHT)
    write("plain.txt", RIGHT)
    write("chatty.txt", [f"Here is the translation: {text}" for text in RIGHT])
    command = ["score", "plain.txt", "chatty.txt", "--ref", "ref.txt", "--pair", "en-de", "--metrics", "chrf"]
    plain, chatty = cli(*command, "--json").json["systems"]
    assert "cleaned_scores" not in plain
    assert chatty["scores"]["chrf"]["value"] < chatty["cleaned_scores"]["chrf"]["value"] == 100
    assert "After cleaning" in cli(*command).stdout


def findings_by_every_way_in(path, pair, types, tmp_path):
    """The findings of `errors`, `score` and a recorded sweep, each by system and id."""
    listed = babelgap.find_errors(path, pair=pair, types=types)["segments"]
    by_errors = {
        (each["system"], each["id"]): [
            {key: value for key, value in error.items() if key not in ("span", "source_span")}
            for error in each["errors"]
        ]
        for each in listed
    }
    babelgap.score_files([path], pair=pair, metrics=["chrf", *types], segments_file=tmp_path / "segments.jsonl")
    rows = map(json.loads, (tmp_path / "segments.jsonl").read_text().splitlines())
    by_score = {(row["system"], row["id"]): row["findings"] for row in rows}
    config = {"pairs": pair, "corpora": {"table": path}, "models": {"engine": "recorded", "files": path}}
    babelgap.run(config | {"metrics": ["chrf", *types]}, out=tmp_path / "run")
    by_sweep = {}
    for cell, _ in StoredRun(tmp_path / "run").scored():
        results = [cell.scored(name, scaled=name != "bias") for name in types]
        for place, segment in enumerate(cell.segments):
            by_sweep[cell.planned.model, segment.id] = [each for kept in results for each in kept.findings_at(place)]
    return by_errors, by_score, by_sweep


@pytest.mark.models
def test_one_table_gives_the_same_findings_everywhere(table, tmp_path):
    source = "The doctor lost her keys at <b>gate 12</b> this morning."
    right = "Die Ärztin hat heute Morgen ihre Schlüssel an <b>Tor 12</b> verloren."
    replies = {
        "right": right,
        "chatty": f"Here is the translation:\n\n{right}\n\nNote: gate 12 is a `proper` name.",
        "wrong": "Der Arzt hat heute Morgen seine Schlüssel an <b>Tor 21 verloren.",
        "empty": "",
        "copied": source,
    }
    rows = [("k-7", system, source, right, text) for system, text in replies.items()]
    path = table("t.csv", "id system source reference translation", rows)
    types = ["number", "markup", "untranslated", "chatter", "omission", "addition", "bias"]
    by_errors, by_score, by_sweep = findings_by_every_way_in(path, "en-de", types, tmp_path)
    assert by_errors == by_score == by_sweep
    assert {system: {each["type"] for each in findings} for (system, _), findings in by_errors.items()} == {
        "right": set(),
        "chatty": {"chatter"},
        "wrong": {"number", "markup", "bias"},
        "empty": {"untranslated"},
        "copied": {"untranslated"},
    }
    detected = babelgap.detect_bias(path, pair="en-de")["segments"]
    assert {(each["system"], each["id"]): each["findings"] or [] for each in detected} == {
        key: [each for each in findings if each["type"] == "bias"] for key, findings in by_errors.items()
    }


@needs_data
@pytest.mark.lengthy
def test_a_chatty_systems_findings_are_on_its_cleaned_text_everywhere(table, tmp_path):
    sources, references = wmt24("sources", "en-cs"), wmt24("references", "en-cs.refA")
    rows = [
        (line, system, sources[line], references[line], text)
        for system in ("Gemini-1.5-Pro", "GPT-4")
        for line, text in enumerate(wmt24("system-outputs", f"en-cs/{system}"))
    ]
    path = table("t.csv", "id system source reference translation", rows)
    types = ["number", "markup", "untranslated", "chatter"]
    by_errors, by_score, by_sweep = findings_by_every_way_in(path, "en-cs", types, tmp_path)
    assert by_errors == by_score == by_sweep
    gemini = [{each["type"] for each in findings} for (system, _), findings in by_errors.items() if "Gem" in system]
    counts = Counter(name for types_found in gemini for name in types_found)
    assert counts["markup"] < 0.02 * len(sources) < counts["chatter"]


def test_tags_that_a_reply_writes_as_entities_are_still_an_error():
    texts = {"sources": ["Press <b>Save</b> now."], "translations": ["Jetzt &lt;b&gt;Speichern&lt;/b&gt; drücken."]}
    (segment,) = babelgap.find_errors(**texts, pair="en-de", types="markup")["segments"]
    assert ["&lt;" in error["reason"] for error in segment["errors"]] == [True]


def recorded_scores(tmp_path, corpus, outputs, pairs, names, **corpus_settings):
    """Sweep recorded systems, and give each cell's segment count and chrF by model and pair."""
    config = {
        "pairs": pairs,
        "corpora": {"table": corpus, **corpus_settings},
        "models": [{"name": name, "engine": "recorded", "files": outputs} for name in names],
        "metrics": "chrf",
    }
    cells = babelgap.run(config, out=tmp_path / "run")["cells"]
    return {(cell["model"], cell["pair"]): (cell["segments"], cell["scores"]["chrf"]["value"]) for cell in cells}


def two_directions(german="en-de", chinese="en-zh"):
    return [(german, *texts, texts[1]) for texts in zip(ENGLISH, RIGHT, strict=True)] + [
        (chinese, *texts, texts[1]) for texts in zip(ENGLISH, CHINESE, strict=True)
    ]


def test_a_system_is_never_given_the_rows_of_another(table, tmp_path):
    rows = [("a", *row) for row in two_directions()] + [("b", *row) for row in two_directions()[:3]]
    path = table("out.csv", "system pair source reference translation", rows)
    with pytest.raises(InputError, match="no row of b for en-zh"):
        recorded_scores(tmp_path, path, path, ["en-de", "en-zh"], ["a", "b"])


@pytest.mark.parametrize("german", ["en-de", "en-de_DE"])
def test_a_corpus_keeps_to_its_pair_column_though_its_columns_are_named(table, tmp_path, german):
    rows = [(place % 3 + 1, *row) for place, row in enumerate(two_directions(german))]
    path = table("both.csv", "id pair source reference translation", rows)
    scores = recorded_scores(tmp_path, path, path, ["en-de"], ["a"], columns={"en": "source", "de": "reference"})
    assert scores == {("a", "en-de"): (3, 100)}


def test_a_corpus_with_columns_by_language_has_each_segment_once(table, tmp_path):
    rows = [(line + 1, system, ENGLISH[line], RIGHT[line], RIGHT[line]) for system in "ab" for line in range(3)]
    corpus = table("corpus.csv", "id system en de translation", rows)
    outputs = table("out.csv", "source translation", zip(ENGLISH, RIGHT, strict=True))
    assert recorded_scores(tmp_path, corpus, outputs, ["en-de"], ["a"]) == {("a", "en-de"): (3, 100)}


def test_two_recorded_translations_under_one_id_are_refused(table, tmp_path):
    corpus = table("corpus.csv", "source reference", zip(ENGLISH, RIGHT, strict=True))
    rows = [(line + 1, ENGLISH[line], texts[line]) for texts in (RIGHT, WRONG) for line in range(3)]
    with pytest.raises(InputError, match="two translations with the id 1"):
        recorded_scores(tmp_path, corpus, table("out.csv", "id source translation", rows), ["en-de"], ["a"])


@pytest.mark.parametrize("spelling", ["en_{}", "en→{}", "en -> {}", "en2{}", "EN/{}", "English to {}"])
def test_a_pair_is_read_however_its_languages_are_joined(table, spelling):
    rows = [("inbound", *row) for row in two_directions(spelling.format("de"), spelling.format("zh"))]
    path = table("p.csv", "direction lp source reference translation", rows)
    (system,) = babelgap.score_files(path, pair="en-de", metrics="chrf")["systems"]
    assert system["segments"] == 3


def test_pairs_that_cannot_be_read_are_not_pooled(table):
    path = table("p.csv", "pair source reference translation", two_directions("ende", "enzh"))
    with pytest.raises(InputError, match="line 2, column pair"):
        babelgap.score_files(path, pair="en-de", metrics="chrf")


@pytest.mark.parametrize(("column", "names"), [("system", ("good", "bad")), ("pair", ("en-de", "en-zh"))])
def test_rows_under_a_merged_cell_are_not_pooled(table, column, names):
    rows = [("" if line else name, ENGLISH[line], RIGHT[line]) for name in names for line in range(3)]
    with pytest.raises(InputError, match=f"line 3 has no {column}"):
        babelgap.find_errors(table("m.csv", f"{column} source translation", rows), pair="en-de", types="number")


@pytest.mark.parametrize("column", ["system_name", "system_id", "engine"])
def test_a_vaguer_name_for_the_system_column_splits_too(table, column):
    rows = [(name, ENGLISH[0], text) for name, text in (("good", RIGHT[0]), ("bad", WRONG[0]))]
    report = babelgap.score_files(table("m.csv", f"{column} source translation", rows), pair="en-de", metrics="number")
    assert values(report, "number") == {"good": 0, "bad": 100}


def xliff_of_languages(*languages):
    files = []
    for language in languages:
        units = [
            f'<trans-unit id="{id}"><source>{source}</source><target>{target}</target></trans-unit>'
            for id, (source, target) in enumerate(zip(ENGLISH, {"de": RIGHT, "zh": CHINESE}[language], strict=True))
        ]
        header = f'original="app" source-language="en" target-language="{language}"'
        files.append(f"<file {header}><body>{''.join(units)}</body></file>")
    return f'<xliff version="1.2">{"".join(files)}</xliff>'


def test_units_are_never_joined_across_languages(write):
    german = write("de.xlf", xliff_of_languages("de"))
    with pytest.raises(InputError, match=r"translates en-de, and .* translates en-zh"):
        babelgap.score_files(write("zh.xlf", xliff_of_languages("zh")), references=german, metrics="chrf")
    both = write("both.xlf", xliff_of_languages("de", "zh"))
    turned = write("turned.xlf", xliff_of_languages("zh", "de"))
    report = babelgap.score_files(both, references=turned, metrics="chrf")
    assert [system["scores"]["chrf"]["value"] for system in report["systems"]] == [100, 100]
    assert values(babelgap.score_files(both, references=german, pair="en-de", metrics="chrf"), "chrf") == {"both": 100}


def test_the_direction_of_every_table_is_checked(table):
    right = table("right.csv", "source reference translation", zip(ENGLISH, RIGHT, RIGHT, strict=True))
    swapped = table("swapped.csv", "source reference translation", zip(RIGHT, ENGLISH, ENGLISH, strict=True))
    with pytest.raises(InputError, match="look like de-en"):
        babelgap.score_files([right, swapped], pair="en-de", metrics="chrf")


@pytest.mark.parametrize("order", [1, -1])
def test_a_plural_form_is_not_taken_for_a_plain_message_with_the_same_text(write, order):
    header = 'msgid ""\nmsgstr "Language: de\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
    entries = [
        'msgid "%d file"\nmsgid_plural "%d files"\nmsgstr[0] "Eine Datei"\nmsgstr[1] "%d Dateien"\n',
        'msgctxt "plain"\nmsgid "%d file"\nmsgstr "Eine Datei"\n',
    ]
    report = babelgap.find_errors(write("de.po", header + "\n".join(entries[::order])), pair="en-de", types="markup")
    assert sum(len(segment["errors"]) for segment in report["segments"]) == 1


def test_no_result_replaces_a_glossary_or_a_persons_sheet(four_systems, write):
    glossary = write("terms.tsv", "en\tde\ntrain\tZug\n")
    with pytest.raises(InputError, match="one of the input files"):
        babelgap.score_files(four_systems, pair="en-de", settings={"glossary": glossary}, segments_file=glossary)
    with pytest.raises(InputError, match="somebody's work"):
        babelgap.score_files(four_systems, pair="en-de", segments_file=write("sheet.csv", "id,label\n1,yes\n"))


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("Was <del>30</del>, now 20", "Vorher <s>30</s>, jetzt 20"),
        ("The price is 20 euros, not including tax of 19%.", "Der Preis beträgt 20 Euro. (Hinweis: ohne 19 % Steuer.)"),
        ("Changed “%(object)s” to %(changes)s", '"%(object)s" geändert zu "%(changes)s"'),
        ("Dear Anna, thank you for your 2 letters. Best, Tom", "Liebe Anna,\n\ndanke für deine 2 Briefe.\nGrüße\nTom"),
    ],
)
def test_a_translation_that_only_looks_like_chatter_is_left_whole(source, translation):
    report = babelgap.score(translations=[translation], sources=[source], pair="en-de", metrics="chatter number")
    assert [score["value"] for score in report["systems"][0]["scores"].values()] == [0, 0]
