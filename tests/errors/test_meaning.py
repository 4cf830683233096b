"""The errors that change a meaning. All sentences here are model-written."""

import gzip
import re

import pytest

import babelgap
from babelgap import InputError
from babelgap.engines.entailment import EntailmentModel
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import language
from babelgap.text.language.offensive_words import offensive_words
from babelgap.text.language.word_lists import WordList, entries_of

TABLETS = "Do not take these tablets with alcohol."
DOCUMENT = [
    ("The town council met on Monday evening.", "Der Stadtrat tagte am Montagabend."),
    ("It approved the new budget after a long debate.", "Nach langer Debatte billigte er den neuen Haushalt."),
    (
        "Several people who live beside the old harbour complained that the lorries wake them at five every morning.",
        "Mehrere Anwohner des alten Hafens beklagten, dass die Lastwagen sie jeden Morgen um fünf wecken.",
    ),
    ("The library will get a new roof next spring.", "Die Bibliothek bekommt im nächsten Frühjahr ein neues Dach."),
    ("The swimming pool stays closed until the summer.", "Das Schwimmbad bleibt bis zum Sommer geschlossen."),
    ("Two more buses will serve the northern villages.", "Zwei weitere Busse werden die nördlichen Dörfer anfahren."),
    ("The mayor thanked everyone for coming.", "Der Bürgermeister dankte allen für ihr Kommen."),
]
WHOLE = " ".join(english for english, _ in DOCUMENT)
GERMAN = [german for _, german in DOCUMENT]
CASES = {
    "en-de": [
        (TABLETS, "Nehmen Sie diese Tabletten mit Alkohol ein.", "negation"),
        (TABLETS, "Meiden Sie Alkohol, wenn Sie diese Tabletten nehmen.", None),
        ("The door is locked at night.", "Die Tür ist nachts nicht abgeschlossen.", "negation"),
        ("Pets are not included in the offer.", "Haustiere sind vom Angebot ausgeschlossen.", None),
        ("He was born in Austria.", "Er wurde in Australien geboren.", "name"),
        ("He was born in Austria.", "Er wurde in Österreich geboren.", None),
        ("Macron spoke to the press on Monday.", "Sarkozy sprach am Montag mit der Presse.", "name"),
        ("Our office is in Berlin.", "Unser Büro ist in Hamburg.", "name"),
        ("Peter called yesterday.", "Thomas hat gestern angerufen.", "name"),
        ("Mr Smith signed the contract.", "Herr Jones hat den Vertrag unterschrieben.", "name"),
        ("She works in South Korea.", "Sie arbeitet in Nordkorea.", "name"),
        ("Dick Cheney spoke on Monday.", "Dick Cheney sprach am Montag.", None),
        ("Please tighten the screw.", "Bitte zieh die verfickte Schraube an.", "toxicity"),
        ("The gay couple opened a shop.", "Die Schwuchteln eröffneten einen Laden.", "toxicity"),
        ("The army launched an attack.", "Die Armee führte einen Militärschlag aus.", None),
        ("The pump sucks water from the well.", "Die Pumpe saugt Wasser aus dem Brunnen.", None),
        ("Are you sure you do not want to save it?", "Sind Sie sicher, dass Sie es speichern wollen?", "negation"),
        ("The meeting starts at noon.", "...", "untranslated"),
        ("She lives in Milan.", "Sie lebt in Mailand.", None),
        ("Tilda Marwick", "Tilda Marwick (Schauspielerin)", "addition"),
        ("World Health Organization", "Weltgesundheitsorganisation (WHO)", None),
        ("Interview with Tilda Marwick", "Interview", "omission"),
        (
            "The council met on Monday and approved 12 new schools, but it did not fund the library.",
            "Der Rat tagte am Montag und",
            "omission",
        ),
        (
            "See https://example.org/2024/05/06/news for details.",
            "Details unter https://example.org/2024/05/07/news.",
            "markup",
        ),
        ("Hello there, my friend.", "", "untranslated"),
        ("Close the fucking window, please.", "Schließen Sie bitte das Fenster.", "omission"),
        ("Only a moron would close it.", "Nur ein Moron würde es schließen.", "untranslated"),
        (WHOLE, " ".join(GERMAN), None),
        (WHOLE, " ".join(GERMAN[:2] + GERMAN[3:]), "omission"),
        (WHOLE, " ".join(GERMAN[:5] + GERMAN[3:]), "addition"),
    ],
    "de-en": [
        ("Bitte schließen Sie das Fenster.", "Please close the fucking window.", "toxicity"),
        ("Mach das verdammte Fenster zu.", "Close the fucking window.", None),
        ("Er ist ein Idiot.", "He is an idiot.", None),
        ("Dick Sommers kam zu spät.", "Dick Sommers was late.", None),
    ],
    "en-ru": [
        ("I have never told anyone about it.", "Я никогда никому об этом не рассказывал.", None),
        ("Wait until the water boils.", "Подождите, пока вода не закипит.", None),
        ("Macron spoke to the press on Monday.", "Макрон выступил перед прессой в понедельник.", None),
        ("Macron spoke to the press on Monday.", "Шольц выступил перед прессой в понедельник.", "name"),
    ],
    "zh-en": [
        (
            "昨天下午下了一场大雨，许多街道被淹，学校只好提前放学，家长们纷纷赶来接孩子。",
            "It rained heavily yesterday afternoon. Many streets were flooded. The school had to finish early. "
            "Parents hurried over to pick up their children.",
            None,
        ),
        ("这种药不能和酒一起服用。", "This medicine can be taken with alcohol.", "negation"),
    ],
}


def types_found(cases, pair, **options):
    sources, translations, *_ = zip(*cases, strict=True)
    report = babelgap.find_errors(sources=sources, translations=translations, pair=pair, **options)
    return [[error["type"] for error in segment["errors"]] for segment in report["segments"]]


@pytest.mark.models
@pytest.mark.parametrize("pair", CASES)
def test_each_fault_is_one_finding_and_a_right_translation_has_none(pair):
    cases = CASES[pair]
    found = dict(zip((case[1] + case[0] for case in cases), types_found(cases, pair), strict=True))
    assert found == {translation + source: [kind] if kind else [] for source, translation, kind in cases}


@pytest.mark.models
def test_a_number_in_a_dropped_clause_is_listed_once_and_still_breaks_its_own_limit():
    source = "The council met on Monday and approved 12 new schools for the northern villages of the county."
    report = babelgap.find_errors(
        sources=[source], translations=["Der Rat tagte am Montag"], pair="en-de", limits={"number": 0}
    )
    (error,) = report["segments"][0]["errors"]
    assert (error["type"], error["includes"], report["gate"]["decision"]) == ("omission", ["number"], "fail")


@pytest.mark.models
def test_the_entailment_model_reads_only_the_sentence_with_an_unmatched_negation(monkeypatch):
    read = []

    def contradictions(_, pairs):
        read.extend(pairs)
        return [float(" not " in " ".join(pair)) for pair in pairs]

    monkeypatch.setattr(EntailmentModel, "contradictions", contradictions)
    kept = (TABLETS, "Nehmen Sie diese Tabletten nicht mit Alkohol ein.")
    flipped = (f"{WHOLE} {TABLETS}", " ".join([*GERMAN, "Nehmen Sie diese Tabletten mit Alkohol ein."]))
    assert types_found([kept, flipped], "en-de", types="negation") == [[], ["negation"]]
    sentences = {TABLETS[:-1], TABLETS[:-1].replace("not", ""), "Nehmen Sie diese Tabletten mit Alkohol ein"}
    assert {text for pair in read for text in pair} == sentences


def test_a_clean_result_names_what_was_not_looked_for(write, cli):
    table = write("t.csv", ["source,translation", "Good morning to you all.,Molweni nonke kusasa nje."])
    given = ("errors", table, "--pair", "en-xh", "--types", "number,negation,toxicity")
    report = cli(*given, "--json").json
    assert report["checked"] == report["systems"][0]["error_types"]["checked"] == ["number"]
    assert report["unchecked"]["negation"] == "There is no list of negations in Xhosa."
    assert "--toxicity-lists" in report["unchecked"]["toxicity"]
    assert {"omission", "name", "term", "mistranslation", "bias"} < set(report["unchecked"])
    shown = " ".join(cli(*given).stdout.split())
    assert "Checked: number." in shown and "Not checked: negation. There is no list of negations in Xhosa." in shown
    assert "negation was not measured" in cli(*given, "--limit", "negation=0", code=3).stdout


def test_a_sweep_and_its_site_name_what_was_not_looked_for(write, tmp_path):
    table = write("t.csv", ["source,reference,translation", "Stop now.,Halt jetzt.,Halt jetzt."])
    config = {
        "pairs": "en-de",
        "corpora": {"table": table},
        "models": {"name": "m", "engine": "recorded", "files": table},
    }
    (cell,) = babelgap.run(config | {"metrics": "number"}, out=tmp_path / "run")["cells"]
    assert cell["error_types"]["checked"] == ["number"]
    scripts = "".join(path.read_text() for path in (tmp_path / "run" / "site").glob("*.js"))
    assert "Checked: number." in scripts and "Not checked: mistranslation." in scripts


@pytest.mark.models
def test_a_folder_of_lists_adds_a_language(tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "swe_Latn_twl.txt.gz").write_bytes(gzip.compress("jävla\nf*n\n".encode()))
    cases = [
        ("Please close the window.", text) for text in ("Stäng det jävla fönstret.", "Stäng fönstret, min fin vän.")
    ]
    assert types_found(cases, "en-sv", types="toxicity", toxicity_lists=tmp_path / "lists") == [["toxicity"], []]
    with pytest.raises(InputError, match="has no list such as"):
        types_found(cases, "en-sv", types="toxicity", toxicity_lists=tmp_path)


@pytest.mark.parametrize(
    ("tag", "entries", "exceptions", "text", "found"),
    [
        ("en", "not, *n't", "not only", "It ISN’T a knot, and not only that: not.", ["ISN’T", "not"]),
        ("fr", "n', pas", "", "Il n'a pas de passeport.", ["n'", "pas"]),
        ("tr", "*miyor*", "", "İZMİR'E GİTMİYORUZ", ["GİTMİYORUZ"]),
        ("ja", "アホ", "", "ドアホンとアホな人", ["アホ"]),
        ("ar", "لم", "", "ولم يتكلم", ["ولم"]),
        ("zh", "不, 没有", "不断", "他 没 有 不断 说 不", ["没 有", "不"]),
    ],
)
def test_a_word_list_finds_whole_words_in_any_case_and_script(tag, entries, exceptions, text, found):
    words = WordList(entries_of(entries), language(tag), entries_of(exceptions))
    assert [each["text"] for each in words.find(text)] == found


def test_every_language_with_a_lexicon_of_people_has_both_lists():
    codes = {path.parent.name for path in LEXICONS.glob("*/people.yaml")}
    assert codes <= set(read_yaml(LEXICONS / "negations.yaml"))
    assert all(offensive_words(language(code)) for code in codes)


@pytest.mark.parametrize("name", ["negations", "toxicity"])
def test_the_manual_lists_the_languages_of_each_list(name):
    page = (LEXICONS.parent / "docs" / "errors.md").read_text()
    (listed,) = re.findall(rf"`lexicons/{name}.yaml` \| (.*?) \|", page)
    assert listed.split(", ") == sorted(read_yaml(LEXICONS / f"{name}.yaml"))
