"""Placeholders, plurals and states in an application's messages, in each format."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import django
import openstep_plist
import polib
import pyicumessageformat
import pytest
import yaml
from defusedxml import ElementTree

import babelgap
from babelgap import InputError
from babelgap.inputs.formats.reading import read_units
from babelgap.inputs.formats.units import by_key
from babelgap.languages import language, parse_pair
from babelgap.text.markup.changes import MessageRules, markup_errors
from babelgap.text.terms.glossaries import read_glossary
from tests.public_data import DATA, needs_data

DJANGO = Path(django.__file__).parent
NO_MODEL = "markup,number,untranslated,chatter"
FILES = "{n, plural, =0 {No files} one {# file} other {# files}}"


def errors_of(*files, **options):
    report = babelgap.find_errors(*files, **{"types": NO_MODEL} | options)
    return [(segment["key"], each["type"]) for segment in report["segments"] for each in segment["errors"]]


def types_in(source, translation, pair="en-de"):
    return [type for _, type in errors_of(sources=[source], translations=[translation], pair=pair)]


def po(entries, locale="de", rule="nplurals=2; plural=n != 1;", charset="UTF-8", date="2024-01-02 10:30+0100"):
    fields = f"Content-Type: text/plain; charset={charset}", f"Language: {locale}", f"Plural-Forms: {rule}"
    header = "".join(f'"{field}\\n"\n' for field in (*fields, f"PO-Revision-Date: {date}"))
    return f'msgid ""\nmsgstr ""\n{header}\n{entries}\n'


def test_swapped_placeholders_crash_unless_they_are_numbered():
    assert types_in("%s has %d files", "%d Dateien hat %s") == ["markup"]
    assert types_in("%s has %d files", "%2$d Dateien hat %1$s") == []


@pytest.mark.parametrize(
    "placeholder", ["%1", "%n", "%L1", "{0,10:C}", "%#@files@", "%.*s", "%hd", "$t(key)", "$USER$", "%{count}"]
)
def test_each_kind_of_placeholder_is_followed(placeholder):
    source = f"We have saved {placeholder} for you"
    assert types_in(source, f"Wir haben {placeholder} für Sie gespeichert") == []
    for damaged in ("", f"{placeholder[0]} {placeholder[1:]}"):
        assert types_in(source, f"Wir haben {damaged} für Sie gespeichert") == ["markup"]


@pytest.mark.parametrize(
    ("source", "translation", "locale"),
    [
        ("A book by {author}", "Un livre d'{author}", "fr"),
        (FILES, "{n, plural, one {# Datei} other {# Dateien}}", "de"),
        ("{n, plural, offset:1 one {# guest} other {# guests}}", "{n, plural, one {# Gast} other {# Gäste}}", "de"),
        (FILES, "{n, plural, =0 {Нет файлов} one {# файл} other {# файлов}}", "ru"),
        (FILES, "{n, plural, =0 {Нет} one {Один файл} few {# файла} many {# файлов} other {# файла}}", "ru"),
        ("{n, plural, one {A file in {dir}} other {# in {dir}}}", "{n, plural, one {Datei} other {# in {dir}}}", "de"),
    ],
)
def test_a_fault_of_icu_is_one_markup_error(write, source, translation, locale):
    files = write("en.arb", {"m": source}), write("target.arb", {"m": translation})
    assert errors_of(files[1], source=files[0], pair=f"en-{locale}") == [("m", "markup")]


@pytest.mark.parametrize(
    ("source", "translation", "locale"),
    [
        ("Open in %@", "Avaa %@ssa", "fi"),
        ("Expected `%s' or `%s'", "„%s“ oder „%s“ erwartet", "de"),
        (FILES, "{n, plural, =0 {Keine Dateien} one {eine Datei} other {{n, number} Dateien}}", "de"),
        ("{n} files", "{n, plural, one {# plik} few {# pliki} many {# plików} other {# pliku}}", "pl"),
        (FILES, "{n, plural, =0 {ファイルなし} other {#個のファイル}}", "ja"),
        ("{n, plural, one {# message} other {# messages}}", "{n, plural, one {# message} other {# messages}}", "fr"),
        ("HH:MM[:ss]", "HH:MM[:ss]", "de"),
        ("Use the format HH:MM[:ss[.uuuuuu]].", "Используйте формат HH:MM[:ss[.uuuuuu]].", "ru"),
        ("Loading...", "Wird geladen…", "de"),
        ("...", "…", "de"),
        ("Up to 5% off", "%5 indirim", "tr"),
        ("A book by {author}", "Un livre d'{author}", "fr"),  # which a table does not declare to be ICU
        ("Colour your world today and every day", "Colour your world today and every day", "en_GB"),
    ],
)
def test_a_right_translation_has_no_finding(source, translation, locale):
    assert types_in(source, translation, f"en-{locale}") == []


def test_a_form_for_one_may_spell_it_out_but_not_lose_a_name(write):
    entry = (
        '#, python-format\nmsgid "%(count)d file of %(name)s"\nmsgid_plural "%(count)d files of %(name)s"\n'
        'msgstr[0] "{}"\nmsgstr[1] "%(count)d Dateien von %(name)s"'
    )
    assert errors_of(write("a.po", po(entry.format("Eine Datei von %(name)s"))), pair="en-de") == []
    assert len(errors_of(write("b.po", po(entry.format("%(count)d Datei"))), pair="en-de")) == 1


def test_a_flag_says_whether_a_text_is_a_format(write):
    entry = '#, {}\nmsgid "Save %d today"\nmsgstr "Heute 10 % sparen"'
    assert errors_of(write("a.po", po(entry.format("no-c-format"))), pair="en-de", types="markup") == []
    report = babelgap.find_errors(write("b.po", po(entry.format("c-format"))), pair="en-de", types="markup")
    (segment,) = report["segments"]
    assert ([each["severity"] for each in segment["errors"]], segment["line"]) == (["critical"], 10)


def test_a_po_file_lacks_a_form_that_its_language_needs(write):
    entry = 'msgid "%d file"\nmsgid_plural "%d files"\nmsgstr[0] "%d файл"\nmsgstr[1] "%d файлов"'
    russian = "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"
    for rule in (russian, "nplurals=2; plural=n != 1;"):
        assert errors_of(write("ru.po", po(entry, "ru", rule)), pair="en-ru") == [("%d file[0]", "markup")]


def test_i18next_plurals_follow_the_target_language(write):
    source = write("en.json", {"night_one": "{{count}} night", "night_other": "{{count}} nights"})
    japanese = babelgap.find_errors(
        write("ja.json", {"night_other": "{{count}}泊"}), source=source, pair="en-ja", types=NO_MODEL
    )
    assert [segment["errors"] for segment in japanese["segments"]] == [[]]
    assert japanese["systems"][0]["units"]["missing"] == []
    polish = {"night_one": "{{count}} noc", "night_few": "{{count} noce", "night_many": "{{count}} nocy"}
    polish["night_other"] = "{{count}} nocy"
    assert errors_of(write("pl.json", polish), source=source, pair="en-pl") == [("night_few", "markup")]
    del polish["night_few"]
    assert errors_of(write("pl.json", polish), source=source, pair="en-pl") == [("night_one", "markup")]


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ({"charset": "ISO-8859-1"}, "latin-1"),
        ({"date": "2024-01-02 10:30:59+0100"}, "utf-8"),
        ({"rule": "nplurals=INTEGER; plural=EXPRESSION;", "charset": "CHARSET"}, "utf-8"),
    ],
)
def test_a_po_header_is_read_as_msgfmt_reads_it(write, header, encoding):
    path = write("de.po", po('msgid "Open"\nmsgstr "Öffnen"', **header).encode(encoding))
    assert [unit.target for unit in read_units(path, parse_pair("en-de"))] == ["Öffnen"]


def xliff(*targets):
    units = "".join(
        f'<trans-unit id="{n}"><source>Save</source>{target}</trans-unit>' for n, target in enumerate(targets)
    )
    return f'<xliff version="1.2"><file source-language="en" target-language="de"><body>{units}</body></file></xliff>'


def test_unfinished_units_are_untranslated_and_never_references(write):
    unfinished = [f'<target state="{state}">Sichern</target>' for state in ("new", "needs-translation")]
    path = write("de.xlf", xliff("<target>Speichern</target>", *unfinished, '<target><mrk mtype="seg"/></target>'))
    assert errors_of(path) == [(id, "untranslated") for id in "123"]
    report = babelgap.score_files([write("out.txt", ["Speichern"])], references=[path], metrics="chrf")
    assert report["systems"][0]["segments"] == 1
    assert errors_of(write("de.po", po('#, fuzzy\nmsgid "Save"\nmsgstr "Sichern"')), pair="en-de") == [
        ("Save", "untranslated")
    ]


def test_a_memory_may_mix_regions_and_translate_a_title(write):
    def entry(tag, link_title):
        code = '<bpt i="1">&lt;a href="/x" title="{}"&gt;</bpt>{}<ept i="1">&lt;/a&gt;</ept>'
        texts = (tag, code.format("Help", "Open")), ("de", code.format(link_title, "Öffnen"))
        return "<tu>" + "".join(f'<tuv xml:lang="{lang}"><seg>{text}</seg></tuv>' for lang, text in texts) + "</tu>"

    path = write("m.tmx", f"<tmx><body>{entry('en', 'Hilfe')}{entry('en-US', 'Hilfen')}</body></tmx>")
    report = babelgap.find_errors(path, pair="en-de", types="markup")
    assert [segment["errors"] for segment in report["segments"]] == [[], []]


def test_a_deprecated_term_of_tbx_3_is_forbidden(write):
    status = "<min:administrativeStatus>deprecatedTerm-admn-sts</min:administrativeStatus>"
    german = f"<termSec><term>Korb</term></termSec><termSec><term>Wagen</term>{status}</termSec>"
    english = "<termSec><term>cart</term></termSec>"
    concept = f'<langSec xml:lang="en">{english}</langSec><langSec xml:lang="de">{german}</langSec>'
    path = write(
        "g.tbx", f'<tbx xmlns:min="urn:min"><text><body><conceptEntry>{concept}</conceptEntry></body></text></tbx>'
    )
    (entry,) = read_glossary(path, parse_pair("en-de"))
    assert (entry.translations, entry.forbidden) == (("Korb",), ("Wagen",))


def damaged(text, draw):
    """One of the ways in which translators break a format."""
    pieces = list(re.finditer(r"%(?:\(\w+\))?[sdr]|\{\w*\}", text))
    if not pieces:
        return text + draw.choice(["\n", " %", " %s"])
    piece = draw.choice(pieces)
    written = piece[0]
    faults = ["", written[:-1], written[:-1] + "d", f"{written[0]} {written[1:]}", f"{written} %", f"{written} %s"]
    faults += [written.replace("(", "(x"), written.replace("{", "{x"), written.upper(), f"{written} {written}"]
    return text[: piece.start()] + draw.choice(faults) + text[piece.end() :]


def rejected_by_msgfmt(path):
    """The lines that it complains of."""
    said = subprocess.run(["msgfmt", "-c", "-o", "/dev/null", path], capture_output=True, text=True).stderr
    return sorted({int(line) for line in re.findall(r"\.po:(\d+): (?!warning)", said)})


def missed_and_rejected(locale, folder):
    """Damages every format of a locale's catalogues, and compares the entries that msgfmt and babelgap reject."""
    draw = random.Random(locale)
    missed = []
    rejected = 0
    for original in DJANGO.glob(f"**/{locale}/LC_MESSAGES/*.po"):
        catalog = polib.pofile(str(original))
        catalog[:] = [entry for entry in catalog if entry.flags and entry.translated()]
        for entry in catalog:
            forms = entry.msgstr_plural
            if forms:
                form = draw.choice(sorted(forms)[: int(re.search(r"\d", catalog.metadata["Plural-Forms"])[0])])
                forms[form] = damaged(forms[form], draw)
            else:
                entry.msgstr = damaged(entry.msgstr, draw)
        if not catalog:
            continue
        path = folder / "damaged.po"
        catalog.save(str(path))
        entries = polib.pofile(str(path))
        report = babelgap.find_errors(path, pair=f"en-{locale}", types="markup,untranslated")

        def entry_at(line, entries=entries):
            return next((entry.msgid for entry in reversed(entries) if entry.linenum <= line), None)

        found = {entry_at(segment["line"]) for segment in report["segments"] if segment["errors"]}
        wanted = set(map(entry_at, rejected_by_msgfmt(path))) - {None}
        rejected += len(wanted)
        missed += [str(entries.find(msgid)) for msgid in wanted - found]
    return missed, rejected


@pytest.mark.lengthy
@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
@pytest.mark.parametrize("locale", ["de", "ru", "ja", "ar", "ga"])
def test_every_entry_that_msgfmt_rejects_is_found(locale, tmp_path):
    missed, rejected = missed_and_rejected(locale, tmp_path)
    assert (missed, rejected > 100) == ([], True)


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
def test_c_formats_are_judged_as_msgfmt_judges_them(write):
    draw = random.Random(0)
    directives = ["%s", "%d", "%i", "%u", "%ld", "%hd", "%5.2f", "%g", "%.*s", "%1$s", "%2$d", "%1$d", "%%", "%", "%c"]
    pairs = [("%s has %d", " , ".join(draw.choices(directives, k=draw.randint(1, 3)))) for _ in range(600)]
    pairs += [(f"{one} and", f"{other} und") for one in directives for other in directives if one not in ("%", "%2$d")]
    entries = [f'#, c-format\nmsgid "{source} {n}"\nmsgstr "{text}"\n' for n, (source, text) in enumerate(pairs)]
    path = write("c.po", po("\n".join(entries)))
    segments = babelgap.find_errors(path, pair="en-de", types="markup,untranslated")["segments"]
    assert [segment["line"] for segment in segments if segment["errors"]] == rejected_by_msgfmt(path)


def test_an_icu_message_that_a_real_parser_rejects_is_found():
    draw = random.Random(0)
    source = "Hi {name}: {g, select, male {He has} other {They have}} {n, plural, one {# file} other {# files}}."
    rejected = 0
    for _ in range(1000):
        place = draw.randrange(len(source))
        text = source[:place] + draw.choice(["", "{", "}", ",", " ", "x"]) + source[place + 1 :]
        try:
            pyicumessageformat.Parser().parse(text)
        except SyntaxError:
            rejected += 1
            assert markup_errors(source, text, MessageRules("icu", language("de"))), text
    assert rejected > 300


def leaves(value):
    return sum(map(leaves, value.values())) if isinstance(value, dict) else 1


def independent_count(path):
    text = path.read_text()
    if path.suffix == ".xml":
        resources = [each for each in ElementTree.fromstring(text) if each.get("translatable") != "false"]
        return sum(len(each) if each.tag == "plurals" else 1 for each in resources)
    if path.suffix == ".xcstrings":
        return len([key for key in json.loads(text)["strings"] if key.strip()])
    if path.suffix == ".strings":
        return len(openstep_plist.loads("{" + text + "}"))
    return leaves(yaml.safe_load(text))


SAMPLES = [path for name in ("android", "apple", "rails") for path in sorted((DATA / "formats" / name).rglob("*.*"))]


@needs_data
@pytest.mark.parametrize(
    "path", [path for path in SAMPLES if path.is_file()], ids=lambda path: "/".join(path.parts[-2:])
)
def test_a_sample_has_the_units_that_another_parser_finds_however_it_is_saved(write, path):
    pair = parse_pair("en-de") if path.suffix == ".xcstrings" else None
    units = by_key(read_units(path, pair))
    assert len([key for key in units if not re.search(r" \(\d\)$", key)]) == independent_count(path)
    text = path.read_text()
    for saved in (text.encode("utf-8-sig"), text.replace("\n", "\r\n").encode(), text.encode("utf-16")):
        assert by_key(read_units(write(path.name, saved), pair)) == units


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        (
            "strings.xml",
            '<resources xmlns:x="urn:x">\n<string name="a">It\\\'s  <x:g id="n">%1$s</x:g>\\n<b>now</b></string>\n'
            '<plurals name="p"><item quantity="one">"a  b"</item></plurals></resources>',
            {"a": ("It's %1$s\n<b>now</b>", 2), "p.one": ("a  b", 3)},
        ),
        ("a.strings", '/* "x" = "y"; */\n"a" = "Say \\"\\U00e9\\"";\nb = "//";', {"a": ('Say "é"', 2), "b": ("//", 3)}),
        ("a.properties", "# note\na = caf\\u00e9 \\\n  noir\nb:{0}", {"a": ("café noir", 2), "b": ("{0}", 4)}),
        (
            "de.yml",
            "de:\n  base: &b\n    no: Nein\n  copy:\n    <<: *b\n  size: 3",
            {"base.no": ("Nein", 3), "copy.no": ("Nein", 3)},
        ),
        (
            "a.ftl",
            "a = Hi { $name }\n  .title = { -brand }\nb = { $n ->\n  [0] None\n *[other] { NUMBER($n) }\n}",
            {"a": ("Hi {name}", 1), "a.title": ("{-brand}", 2), "b": ("{n, plural, =0 {None} other {{n}}}", 3)},
        ),
        ("a.json", '{"a": "x",\n"b": {\n"a": "x"}}', {"a": ("x", 1), "b.a": ("x", 3)}),
    ],
)
def test_each_format_gives_its_texts_and_their_lines(write, name, content, texts):
    assert {unit.id: (unit.target, unit.line) for unit in read_units(write(name, content), None)} == texts


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.strings", '"a" = "b";\n"c" = "d"', "line 2"),
        ("a.ftl", "a = fine\nb = { $", "line 2"),
        ("a.yml", "a: [b", "not valid YAML"),
        ("a.yml", "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "aliases"),
        ("a.xcstrings", "{}", "is damaged"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_units(write(name, content), None)


def test_javas_message_format_needs_a_doubled_apostrophe(write):
    source = write("m.properties", "a=The file {0}\nb=The file {0}")
    assert errors_of(write("m_fr.properties", "a=L'image {0}\nb=L''image {0}"), source=source, pair="en-fr") == [
        ("a", "markup")
    ]
