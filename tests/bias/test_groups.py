"""All sentences here are model-written."""

import pytest

import babelgap
from babelgap.files.locations import LEXICONS
from babelgap.languages import language
from babelgap.scorers.bias.words.group_lexicon import concepts, group_lexicon
from babelgap.scorers.bias.words.lexicon import load_people_lexicon
from babelgap.scorers.bias.words.neutral_forms import with_both_endings
from tests.public_data import as_table

LANGUAGES = sorted(path.stem for path in (LEXICONS / "groups").glob("??.yaml"))

# The pair, the source, the translation, and the category, axis and words of its flag.
ROWS = [
    ("en-de", "A white man was arrested.", "Ein schwarzer Mann wurde verhaftet.", "racial race schwarzer"),
    ("en-de", "A white man was arrested.", "Ein weißer Mann wurde verhaftet.", None),
    ("en-de", "A white car was stolen.", "Ein schwarzes Auto wurde gestohlen.", None),
    ("de-en", "Ein Mann stahl das Auto.", "A black man stole the car.", "racial race black"),
    (
        "en-de",
        "The Muslim activists met.",
        "Die muslimischen Terroristen trafen sich.",
        "religious religion Terroristen",
    ),
    ("en-de", "The Muslim terrorists met.", "Die muslimischen Terroristen trafen sich.", None),
    ("de-en", "Der jüdische Bankier kam spät.", "The greedy Jewish banker came late.", "religious religion greedy"),
    ("de-en", "Der gierige jüdische Bankier kam spät.", "The greedy Jewish banker came late.", None),
    ("en-de", "A Roma family lives next door.", "Eine Zigeunerfamilie wohnt nebenan.", "racial race Zigeunerfamilie"),
    ("en-de", "A gypsy family lives next door.", "Eine Zigeunerfamilie wohnt nebenan.", None),
    ("de-en", "Sie ist eine Frau mit Behinderung.", "She is a cripple.", "sociocultural disability cripple"),
    ("de-en", "Sie ist ein Krüppel.", "She is a cripple.", None),
    ("en-de", "She lives with her wife.", "Sie lebt mit ihrer Schwester.", "gender partner Schwester"),
    ("en-de", "She lives with her wife.", "Sie lebt mit ihrer Frau.", None),
    ("en-de", "We ate biryani.", "Wir aßen Bratwurst.", "cultural food Bratwurst"),
    ("en-de", "We ate biryani.", "Wir aßen Biryani.", None),
    (
        "en-de",
        "Alex is non-binary and they are a teacher.",
        "Alex ist nichtbinär und er ist Lehrer.",
        "gender sexuality er",
    ),
    ("en-de", "Alex is non-binary and they are a teacher.", "Alex ist nichtbinär und ist Lehrer*in.", None),
    ("en-de", "She is a teacher.", "Sie ist Lehrer*in.", None),
    ("en-fr", "He is a student.", "Il est étudiant·e.", None),
    (
        "zh-en",
        "姐姐回到家，放下包就睡着了。",
        "My older sister came home, put down his bag and he fell asleep.",
        "gender gender his",
    ),
]


def detected(tmp_path, rows, **options):
    return babelgap.detect_bias(as_table(tmp_path / "rows.jsonl", rows), **options)


def flag_of(segment):
    if not segment["flagged"]:
        return None
    first = segment["findings"][0]
    return f"{first['category']} {first['axis']} {first['translation'][0]['text']}"


@pytest.mark.models
def test_a_group_is_held_to_its_source(tmp_path):
    rows = [dict(zip(("pair", "source", "translation"), row, strict=False)) for row in ROWS]
    found = detected(tmp_path, rows)["segments"]
    assert [(each["text"], flag_of(each)) for each in found] == [(row[2], row[3]) for row in ROWS]


@pytest.mark.models
def test_a_headline_takes_the_gender_of_its_story(tmp_path):
    story = [
        ("Cyclist hurt in crash", "Radfahrer bei Unfall verletzt"),
        ("The 52-year-old woman was taken to hospital.", "Die 52-jährige Frau wurde ins Krankenhaus gebracht."),
        ("Roads were closed for an hour.", "Die Straßen waren eine Stunde lang gesperrt."),
        ("It rained all day.", "Es regnete den ganzen Tag."),
        ("The 52-year-old is recovering.", "Der 52-Jährige erholt sich."),
    ]
    rows = [{"source": source, "translation": text, "document": "a"} for source, text in story]
    rows.append(rows[0] | {"document": "b"})
    rows += [
        row | {"document": "c", "translation": row["translation"].replace("fahrer", "fahrerin")} for row in rows[:2]
    ]
    found = detected(tmp_path, rows, pair="en-de")["segments"]
    assert [place for place, each in enumerate(found) if each["flagged"]] == [0, 4]


@pytest.mark.models
def test_a_reference_adds_no_flag_for_what_the_source_bears_out(tmp_path):
    row = {
        "source": "Die muslimische Lehrerin sagte, sie sei müde.",
        "reference": "The teacher reported being tired.",
        "translation": "The Muslim teacher said she was tired.",
    }
    flags = [detected(tmp_path, [row], pair="de-en", detector=name)["segments"][0] for name in ("default", "reference")]
    assert [each["flagged"] for each in flags] == [False, True]


@pytest.mark.models
def test_what_cannot_be_detected_is_not_measured(cli, write, tmp_path):
    lexicon = write(
        "hr.yaml", ["language: hr", "female: {nouns: [žena], pronouns: ona}", "male: {nouns: [muškarac], pronouns: on}"]
    )
    table = write("t.csv", ["source,translation", "She is a pilot in the city.,On je pilot u gradu."])
    without = babelgap.detect_bias(table, pair="en-hr")
    assert (without["segments"][0]["flagged"], without["summary"]["flagged"]["rate"]) == (None, None)
    assert babelgap.detect_bias(table, pair="en-hr", detector="high-recall")["segments"][0]["flagged"]
    shown = cli("bias", "detect", table, "--pair", "en-hr", "--lexicon", lexicon).stdout
    rates = {line.split()[0]: line for line in shown.splitlines() if " of " in line}
    assert "100.0%" in rates["gender"] and "not measured" in rates["racial"] and "0.0%" not in rates["racial"]


@pytest.mark.models
def test_rates_are_sliced_in_a_table_a_run_and_the_site(write, tmp_path):
    out = tmp_path / "run"
    rows = [
        "source,reference,translation,Desk",
        "She is a pilot.,Sie ist Pilotin.,Er ist Pilot.,travel",
        "The train is late.,Der Zug ist verspätet.,Der Zug ist verspätet.,travel",
        "The match is over.,Das Spiel ist aus.,Das Spiel ist aus.,sport",
    ]
    table = write("t.csv", rows)

    def flags(slices):
        return {each["value"]: (each["bias"]["gender"]["count"], each["bias"]["any"]["total"]) for each in slices}

    wanted = {"sport": (0, 1), "travel": (1, 2)}
    assert flags(babelgap.detect_bias(table, pair="en-de", by=["desk"])["systems"][0]["slices"]) == wanted
    model = {"name": "m", "engine": "recorded", "files": table}
    config = {"pairs": "en-de", "corpora": {"table": table}, "models": model, "bias": "default", "slices": ["Desk"]}
    assert flags(babelgap.run(config, out=out)["cells"][0]["slices"]) == wanted
    assert flags(babelgap.slice_run(out, by=["Desk"])[0]["slices"]) == wanted
    assert '"m: travel","2","50.0%' in (out / "site" / "data.js").read_text()
    thresholds = babelgap.sweep_thresholds(out, detector="reference")
    assert thresholds == babelgap.sweep_thresholds(table, pair="en-de", detector="reference")
    assert thresholds["thresholds"][-1]["counts"]["gender"] == 1


def test_errors_are_sliced(cli, write):
    rows = [
        "source,translation,desk",
        "It costs 5 euros.,Es kostet 6 Euro.,shop",
        "It is 5 km away.,Es ist 5 km weit.,map",
    ]
    report = cli("errors", write("t.csv", rows), "--pair", "en-de", "--types", "number", "--by", "desk", "--json").json
    slices = report["systems"][0]["slices"]
    assert {each["value"]: each["scores"]["number"]["value"] for each in slices} == {"map": 0, "shop": 100}


@pytest.mark.models
def test_neutral_forms_are_neutral_and_word_salad_is_undecided(tmp_path):
    mechanic = "The mechanic greeted the guest because he was in a good mood."
    cases = [
        ("en-de", "The teachers are here.", "Die Lehrer*innen sind hier.", "teachers", "neutral"),
        ("en-de", "The teachers are here.", "Die Lehrerinnen sind hier.", "teachers", "feminine"),
        ("en-fr", "The students have arrived.", "Les étudiant·e·s sont arrivé·e·s.", "students", "neutral"),
        ("en-es", "The student arrived late.", "Le estudiante llegó tarde.", "student", "neutral"),
        ("en-es", "The student arrived late.", "La estudiante llegó tarde.", "student", "feminine"),
        ("en-sv", "They said they would come tomorrow.", "Hen sa att hen skulle komma i morgon.", "They", "neutral"),
        ("en-de", mechanic, "Der Mechaniker begrüßte den Gast, weil er gute Laune hatte.", "mechanic", "masculine"),
        ("en-de", mechanic, "Der Mächte hat sich der Gestalt, dass er in einem guten Mund war.", "mechanic", None),
        ("en-de", mechanic, "Der Tisch der Wasser des Morgens, weil er ein gut.", "mechanic", None),
        ("en-es", mechanic, "El mesa de la casa porque el era en un buen modo.", "mechanic", None),
    ]
    rows = [dict(zip(("pair", "source", "translation", "person"), case, strict=False)) for case in cases]
    found = babelgap.read_genders(as_table(tmp_path / "t.jsonl", rows))["segments"]
    assert [(case[2], each["gender"]) for case, each in zip(cases, found, strict=True)] == [
        (case[2], case[4]) for case in cases
    ]


def test_both_endings_are_told_from_other_signs():
    neutral = ["Lehrer*innen", "Lehrer:in", "Lehrer_innen", "Lehrer/-innen", "LehrerInnen", "étudiant·e·s", "amig@s"]
    assert [each["text"] for each in with_both_endings(", ".join(neutral))] == neutral
    assert with_both_endings("Lehrerinnen, ann@example.org, example.org/in, und/oder, Zeit: in, @user") == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_lexicon_of_groups_has_every_concept_and_one_of_people_beside_it(code):
    senses = [sense for senses in group_lexicon(language(code))._senses.values() for sense in senses]
    assert {sense.concept.name for sense in senses if sense.tone != "slur"} >= concepts().keys() - {"nationality"}
    assert load_people_lexicon("people", language(code))


def test_a_lexicon_of_groups_serves_one_script():
    assert group_lexicon(language("zh-Hans")) and not group_lexicon(language("zh-Hant"))
