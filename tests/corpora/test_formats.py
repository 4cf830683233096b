"""Structured files, against other parsers and published scores. The sentences written here are model-written."""

import json
import re
from importlib.util import find_spec
from pathlib import Path
from xml.dom import minidom

import openpyxl
import polib
import pytest

import babelgap
from babelgap import InputError
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.formats.units import by_key
from babelgap.languages import parse_pair
from tests.public_data import DATA, lines, needs_data, rows

FORMATS = DATA / "formats"
DJANGO = Path(find_spec("django").origin).parent / "conf" / "locale"
SOURCES = {"save": "Save the file now.", "open": "Open a new window.", "quit": "Close all and leave."}
GERMAN = {
    "save": "Speichern Sie die Datei jetzt.",
    "open": "Öffnen Sie ein neues Fenster.",
    "quit": "Alles schließen und gehen.",
}
NO_MODEL = "number,markup,untranslated"


def xliff(texts, sources=SOURCES):
    units = "\n".join(
        f'<trans-unit id="{k}"><source>{sources.get(k, "More.")}</source><target>{t}</target></trans-unit>'
        for k, t in texts.items()
    )
    file = f'<file source-language="en-US" target-language="de"><body>{units}</body></file>'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<xliff version="1.2">{file}</xliff>'


def xliff2(texts):
    units = "\n".join(
        f'<unit id="{k}"><segment><source>{SOURCES.get(k, "More.")}</source><target>{t}</target></segment></unit>'
        for k, t in texts.items()
    )
    file = f'<file id="f"><group id="g">{units}</group></file>'
    return f'<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="de">{file}</xliff>'


def tmx(texts):
    units = "\n".join(
        f'<tu><tuv xml:lang="de-DE"><seg>{t}</seg></tuv>'
        f'<tuv xml:lang="EN"><seg>{SOURCES.get(k, "More.")}</seg></tuv></tu>'
        for k, t in texts.items()
    )
    return f'<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n<tmx version="1.4"><body>{units}</body></tmx>'


def po(texts):
    return "# A comment.\n" + "".join(
        f'\nmsgctxt "{k}"\nmsgid "{SOURCES.get(k, "More.")}"\nmsgstr ""\n"{t}"\n' for k, t in texts.items()
    )


def nested(texts):
    return json.dumps({"menu": texts}, indent=1, ensure_ascii=False)


def arb(texts):
    return json.dumps({"@@locale": "de", **texts, "@save": {"description": "A button."}}, indent=1)


WRITERS = {"xlf": xliff, "xliff": xliff2, "tmx": tmx, "po": po, "json": nested, "arb": arb}


def scored(*files, **options):
    return babelgap.score_files(files, **{"pair": "en-de", "metrics": "chrf"} | options)["systems"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", WRITERS)
def test_units_are_joined_by_key_however_the_file_is_saved(write, kind, encoding):
    texts = {"new": "Mehr.", "quit": GERMAN["quit"], "save": GERMAN["save"]}
    own = write(f"mt.{kind}", WRITERS[kind](texts).replace("\n", "\r\n").encode(encoding))
    (system,) = scored(own, references=[reference := write(f"ref.{kind}", WRITERS[kind](GERMAN))])
    assert (system["segments"], system["scores"]["chrf"]["value"], system["problems"]["missing"]) == (2, 100, 1)
    assert [len(system["units"][name]) for name in ("missing", "extra", "untranslated")] == [1, 1, 0]
    assert scored(write("out.txt", list(GERMAN.values())), references=[reference])[0]["scores"]["chrf"]["value"] == 100


@pytest.mark.parametrize("name", ["mt.po", "mt.xlf", "mt.txt"])
def test_targets_that_repeat_the_source_are_untranslated_and_never_lines_of_text(write, name):
    make, suffix = (xliff, "xlf") if name == "mt.xlf" else (po, "po")
    (system,) = scored(write(name, make(SOURCES)), references=[write(f"ref.{suffix}", make(GERMAN))], metrics="bleu")
    assert (len(system["units"]["untranslated"]), system["problems"]["copied"]) == (3, 3)
    assert system["scores"]["bleu"]["value"] < 5


def test_tags_are_checked_and_earn_no_score(write):
    sources = {"a": 'Press <g id="1">Save</g> now<x id="2"/>.', "b": "Close it."}
    wanted = {"a": 'Drücken Sie jetzt <g id="1">Speichern</g><x id="2"/>.', "b": "Schließen."}
    files = [
        write(f"{name}.xlf", xliff(texts, sources))
        for name, texts in (("mt", wanted | {"a": 'Klick <g id="1">Sichern</g>.'}), ("ref", wanted))
    ]
    (system,) = scored(files[0], references=files[1:], metrics="chrf,markup")
    plain = babelgap.score(
        translations=["Klick Sichern.", "Schließen."],
        references=["Drücken Sie jetzt Speichern .", "Schließen."],
        pair="en-de",
    )
    assert system["scores"]["chrf"]["value"] == plain["systems"][0]["scores"]["chrf"]["value"]
    assert system["scores"]["markup"]["value"] == 50 and "tags:removed" in system["scores"]["chrf"]["signature"]


def test_plurals_fuzzy_and_empty_entries(write):
    head = (
        'msgid ""\nmsgstr "Language: cs\\nPlural-Forms: nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;\\n"\n'
    )
    forms = 'msgid "%d file"\nmsgid_plural "%d files"\n'
    forms += 'msgstr[0] "Jeden soubor"\nmsgstr[1] "%d soubory"\nmsgstr[2] "souborů"\n'
    path = write(
        "cs.po",
        [
            head,
            forms,
            '#, fuzzy\nmsgid "Yes"\nmsgstr "Ne"\n',
            'msgid "No"\nmsgstr ""\n',
            '#~ msgid "Old"\n#~ msgstr "Staré"',
        ],
    )
    report = babelgap.find_errors(path, pair="en-cs", types="markup")
    assert [each["id"] for each in report["segments"] if each["errors"]] == ["%d file[2]"]
    assert [report["systems"][0]["units"][name] for name in ("fuzzy", "untranslated")] == [["Yes"], ["Yes", "No"]]
    (system,) = scored(path, references=[path], pair="en-cs")
    assert (system["segments"], system["units"]["left_out"]) == (
        3,
        {"with a fuzzy reference": 1, "with no reference": 1},
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xlf", xliff(GERMAN)[:-20], "not well-formed"),
        ("a.xlf", '<!DOCTYPE x [<!ENTITY e "text">]><xliff>&e;</xliff>', "never expanded"),
        ("a.xlf", xliff(GERMAN).replace('"de"', '"fr"'), "from en-US into fr"),
        ("a.xlf", xliff({"save": "<g>" * 5000 + "</g>" * 5000}), "cannot be read"),
        ("a.xlf", xliff(GERMAN, {"save": "word " * 30_000}), "the limit is 100,000"),
        ("a.txt", '<?xml version="1.0"?><TS/>', "<TS>"),
        ("a.tmx", tmx(GERMAN).replace("de-DE", "fi"), "holds en, fi"),
        ("a.po", po(GERMAN) + "nonsense", "not a valid PO file"),
        ("a.json", nested(GERMAN)[:-3], "damaged"),
        ("a.json", nested(GERMAN), "holds one language"),
        ("a.sgm", "<seg>Text</seg>", "cannot be read"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_read_is_refused_by_name(write, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        babelgap.find_errors(write(name, content), pair="en-de", types="markup")


def test_wmts_json_lines_and_patterns_in_a_command_and_in_a_sweep(write, tmp_path):
    ids = {key: f"en-de_DE_#_news_#_{key}" for key in SOURCES}
    records = [
        {
            "doc_id": ids[k],
            "src_lang": "en",
            "tgt_lang": "de_DE",
            "domain": "news",
            "src_text": SOURCES[k],
            "refs": {"refA": {"ref": GERMAN[k]}},
            "tgts": {"A": GERMAN[k], "B": "Nein."},
        }
        for k in SOURCES
    ]
    everything = write("all.jsonl", [json.dumps(each) for each in (*records, records[0] | {"tgt_lang": "cs_CZ"})])
    for name in ("10", "9"):
        write(f"out/{name}.jsonl", [json.dumps({"doc_id": ids[k], "hypothesis": GERMAN[k]}) for k in reversed(GERMAN)])
    files = [*scored(everything), *scored(tmp_path / "out" / "*.jsonl", references=[everything])]
    models = [{"engine": "recorded", "files": files} for files in ("all.jsonl", "out/*.jsonl")]
    cells = babelgap.run(
        write("c.yaml", {"pairs": "en-de", "corpora": {"file": "all.jsonl"}, "models": models, "metrics": "chrf"}),
        out=tmp_path / "run",
    )["cells"]
    found = [(each["name"], each["segments"], each["scores"]["chrf"]["value"]) for each in files]
    assert found == [(cell["model"], cell["segments"], cell["scores"]["chrf"]["value"]) for cell in cells]
    assert [(name, size, value == 100) for name, size, value in found] == [
        ("A", 3, True),
        ("B", 3, False),
        ("9", 3, True),
        ("10", 3, True),
    ]


def test_a_file_of_messages_for_each_locale_is_a_corpus(write, tmp_path):
    for name, texts in (("en", SOURCES), ("de", dict(reversed(GERMAN.items())))):
        write(f"{name}.json", nested(texts))
    config = {
        "pairs": "en-de",
        "corpora": {"files": {"en": "en.json", "de": "de.json"}},
        "models": {"name": "m", "engine": "recorded", "files": "de.json"},
    }
    assert babelgap.run(write("c.yaml", config), out=tmp_path / "run")["cells"][0]["scores"]["ter"]["value"] == 0
    report = babelgap.find_errors(tmp_path / "de.json", source=tmp_path / "en.json", pair="en-de", types=NO_MODEL)
    assert [(each["id"], each["errors"]) for each in report["segments"]] == [(f"menu.{key}", []) for key in SOURCES]


@pytest.mark.parametrize("locale", ["ar", "cs", "de", "es", "fr", "he", "ja", "pt_BR", "ru", "zh_Hans"])
def test_djangos_catalogues_read_as_polib_reads_them(locale):
    path = DJANGO / locale / "LC_MESSAGES" / "django.po"
    other, found = polib.pofile(str(path)), by_key(read_units(path, parse_pair(f"en-{locale}")))
    forms = int(re.search(r"nplurals=(\d)", other.metadata["Plural-Forms"])[1])
    wanted = [
        text
        for each in other
        for text in ([each.msgstr_plural.get(n, "") for n in range(forms)] if each.msgid_plural else [each.msgstr])
    ]
    assert [unit.target for unit in found.values() if unit.target] == list(filter(None, wanted))
    assert len(found) > 300


@needs_data
def test_every_public_file_has_the_units_that_minidom_counts():
    paths = [*FORMATS.rglob("*.xlf"), *FORMATS.rglob("*.tmx")]
    for path in paths:
        document = minidom.parse(str(path))
        wanted = sum(len(document.getElementsByTagName(name)) for name in ("trans-unit", "unit", "tu"))
        if wanted:
            assert len(read_units(path, parse_pair("en-fr") if path.suffix == ".tmx" else None)) == wanted, path
        else:
            with pytest.raises(InputError, match="holds no unit"):
                read_units(path, None)
    assert len(paths) == 31


@needs_data
@pytest.mark.lengthy
def test_wmts_xml_gives_the_published_bleu_of_every_system(cli):
    done = cli("score", DATA / "wmt22/xml/wmttest2022.fr-de.all.xml", "--pair", "fr-de", "--metrics", "bleu", "--json")
    published = rows(DATA / "wmt22/scores/automatic-scores.tsv", delimiter="\t")
    wanted = {
        row["system"]: float(row["score"]) for row in published if (row["pair"], row["metric"]) == ("fr-de", "bleu-A")
    }
    assert {each["name"]: each["scores"]["bleu"]["value"] for each in done.json["systems"]} == pytest.approx(
        wanted, abs=1e-6
    )
    assert len(wanted) == 7


@needs_data
def test_wmts_folders_give_every_system_without_the_canary():
    systems = scored(DATA / "wmt24", pair="en-es")
    assert [(each["segments"], each["units"]["left_out"], each["scores"]["chrf"]["resampled"]) for each in systems] == [
        (997, {"canary": 1}, "document")
    ] * 4
    assert [each["name"] for each in scored(DATA / "wmt22" / "txt", pair="fr-de")] == ["Online-W"]


@needs_data
def test_an_mqm_file_holds_its_systems_and_their_scores():
    path = DATA / "mqm/ted/ende/mqm_ted_ende.tsv"
    published = [line.split() for line in lines(path.with_suffix(".avg_seg_scores.tsv"))[1:]]
    for system in scored(path, human=path):
        wanted = [float(score) for name, score, _ in published if name == system["name"] and score != "None"]
        assert system["scores"]["human"]["value"] == pytest.approx(sum(wanted) / len(wanted))


@needs_data
@pytest.mark.lengthy
def test_one_command_checks_a_real_xliff_and_writes_a_sheet_with_its_ids(cli, write, tmp_path):
    text = (FORMATS / "symfony/Resources/translations/validators.de.xlf").read_text()
    write("de.xlf", text.replace("vom Typ {{ type }}", "vom Typ {{ Typ }}"))
    cli("errors", "de.xlf", "--types", NO_MODEL, "--out", "errors.xlsx")
    header, *found = openpyxl.load_workbook(tmp_path / "errors.xlsx").active.values
    assert (
        header[:3] == ("id", "system", "type")
        and ("3", "de", "markup") in [row[:3] for row in found]
        and len(found) < 4
    )
