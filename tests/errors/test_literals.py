"""The errors that need no model. All sentences here are model-written."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import babelgap
from babelgap import InputError
from babelgap.languages import language, parse_pair
from babelgap.text.language.copied_stretches import untranslated_errors
from babelgap.text.markup.changes import markup_errors
from babelgap.text.numbers.changes import number_errors
from babelgap.text.terms.matching import TermFinder
from tests.public_data import DATA, human_translations, needs_data, rows
from tests.speed.errors import changed_numbers, damaged_markup

PLAIN = "number,markup,term,untranslated"


def texts(errors):
    return [
        tuple(side[0]["text"] if side else None for side in (each["source"], each["translation"])) for each in errors
    ]


@pytest.mark.parametrize(
    ("pair", "source", "translation"),
    [
        ("en-de", "It costs $1,250.50.", "Es kostet 1.250,50 $."),
        ("en-ar", "We sold 125 cars.", "بعنا ١٢٥ سيارة."),
        ("en-ru", "It took 23 days.", "Это заняло около двадцати трех дней."),
        ("en-zh", "It has 3.5 million users.", "它有350万用户。"),
        ("ja-en", "1億2000万人が住む。", "120 million people live there."),
        ("en-hi", "It cost 500,000 rupees.", "इसकी कीमत 5 लाख रुपये थी।"),
        ("en-de", "Two million people came.", "2 Millionen Menschen kamen."),
        ("en-de", "We open at 6 pm.", "Wir öffnen um 18:00 Uhr."),
        ("en-fr", "We open at 6:30 pm.", "Nous ouvrons à 18h30."),
        ("en-de", "It is 100 miles away, at 68°F.", "Es liegt 161 km entfernt, bei 20 °C."),
        ("en-ja", "On 3 March 2021.", "2021年3月3日に。"),
        ("en-de", "Due on 12/31/2024.", "Fällig am 31.12.2024."),
        ("en-de", "Prices rose 5%.", "Die Preise stiegen um 5 Prozent."),
        ("en-de", "It was -7 degrees.", "Es waren minus 7 Grad."),
        ("en-de", "You have %1$d files at https://a.example/7.", "Sie haben %1$d Dateien unter https://a.example/7."),
    ],
)
def test_the_same_number_in_another_form_is_no_error(pair, source, translation):
    assert number_errors(source, translation, parse_pair(pair)) == []


@pytest.mark.parametrize(
    ("source", "translation", "wanted"),
    [
        ("It took 23 days.", "Es dauerte 32 Tage.", ("23", "32")),
        ("It took 23 days.", "Es dauerte Tage.", ("23", None)),
        ("It took days.", "Es dauerte 23 Tage.", (None, "23")),
        ("It is 1.5 kg.", "Es sind 15 kg.", ("1.5", "15")),
        ("It cost 2 billion.", "Es kostete 2 Billionen.", ("2 billion", "2 Billionen")),
        ("It was -7 degrees.", "Es waren 7 Grad.", ("-7", "7")),
        ("It costs $40.", "Es kostet 40 €.", ("$40", "40 €")),
        ("Prices rose 5%.", "Die Preise stiegen um 5.", ("5%", "5")),
        ("It is due on 3 March.", "Es ist am 3. April fällig.", ("March", "April")),
        ("We open at 6 am.", "Wir öffnen um 19:00 Uhr.", ("6", "19:00")),
        ("Seven people came.", "Neun Leute kamen.", ("Seven", "Neun")),
    ],
)
def test_a_changed_number_is_found_with_its_places(source, translation, wanted):
    assert texts(number_errors(source, translation, parse_pair("en-de"))) == [wanted]


def test_a_long_scale_word_is_quoted_whole_in_a_script_without_spaces():
    errors = number_errors("ลงทุน 2 พันล้านเหรียญ", "An investment of 7 billion dollars.", parse_pair("th-en"))
    assert texts(errors) == [("2 พันล้าน", "7 billion")]


GREETING = "Hello {name}, you have %d <b>new</b> messages"
PLURAL = "{n, plural, one {# file} other {# files}} by {who}"


@pytest.mark.parametrize(
    ("source", "translation", "wanted"),
    [
        (GREETING, "Hallo {Name}, Sie haben %d <b>neue</b> Nachrichten", [("{name}", "{Name}")]),
        (GREETING, "Hallo {name}, Sie haben % d <b>neue</b> Nachrichten", [("%d", None)]),
        (GREETING, "Hallo {name}, Sie haben %d <b>neue Nachrichten", [("</b>", None)]),
        (GREETING, "%d <b>neue</b> Nachrichten für {name}", []),
        (GREETING, "Hallo {name}, %d </b>neue<b> Nachrichten", [(None, "</b>")]),
        ("%s has %d", "%2$d hat %1$s", []),
        ("%s has %d", "%1$d hat %2$s", [(None, "%1$d")]),
        ("{{ limit }} item|{{ limit }} items", "{{limit}} вещь|{{ limit }} вещи|{{ limit }} вещей", []),
        (PLURAL, "{who}: {n, plural, one {# файл} few {# файла} many {# файлов} other {# файла}}", []),
        (PLURAL, "{n, plural, one {# Datei} other {Dateien}} von {who}", [("#", "{Dateien}")]),
        ("{g, select, f {Her} other {Their}}", "{g, select, w {Ihr} other {Deren}}", [("{g, select,",) * 2]),
        ('<a href="/a" title="Home">Go</a>', '<a title="Start" href="/a">Los</a>', []),
        ('<a href="/a">Go</a>', '<a href="/b">Los</a>', [('<a href="/a">', '<a href="/b">')]),
        ("See [the docs](docs/a.md).", "Siehe [die Doku] (docs/a.md).", [("](docs/a.md", None)]),
        ("Run `make test`.", "Führe `make Test` aus.", [("`make test`", "`make Test`")]),
        ("Mail a@example.org.", "メールはa@example.orgへ。", []),
        ("Press <Enter> for 50% off.", "Drücke <Eingabe> für 50 % Rabatt, 100%ig.", []),
    ],
)
def test_markup(source, translation, wanted):
    assert texts(markup_errors(source, translation)) == wanted


@pytest.mark.parametrize(
    ("pair", "source", "translation", "wanted"),
    [
        ("en-de", "Click here to save your work.", "Klicken Sie hier, to save your work.", ["to save your work"]),
        ("en-ru", "She read The Lord of the Rings.", "Она читала The Lord of the Rings.", []),
        ("en-de", "Run git push --force in my_repo now.", "Führe jetzt `git push --force` in my_repo aus.", []),
        ("zh-en", "他们昨天去了市场。", "They went to the 市场 yesterday.", ["市场"]),
    ],
)
def test_untranslated_stretches(pair, source, translation, wanted):
    assert [
        each["translation"][0]["text"] for each in untranslated_errors(source, translation, parse_pair(pair))
    ] == wanted


@pytest.mark.parametrize(
    ("code", "term", "text"),
    [
        ("ru", "квитанция", "Отправьте квитанцию."),
        ("pl", "faktura", "Fakturę wysłano."),
        ("tr", "fatura", "Faturanızı gönderdik."),
        ("de", "Konto", "Ihr Benutzerkonto ist gesperrt."),
        ("ar", "فاتورة", "أرسلنا الفاتورة."),
        ("ja", "請求書", "請求書を送りました。"),
    ],
)
def test_a_term_is_found_in_any_inflection(code, term, text):
    assert TermFinder(text, language(code)).find(term)


@pytest.mark.parametrize(
    ("code", "term", "text", "found"),
    [
        ("de", "Faktura.", "Die Faktura kommt.", "Faktura"),
        ("de", "Ｆａｋｔｕｒａ", "Die Faktura kommt.", "Faktura"),
        ("ja", "PC", "ＰＣを使います。", "ＰＣ"),
        ("ja", "請求書。", "請求書を送りました。", "請求書"),
        ("es", "No.", "Hoy no viene.", None),
    ],
)
def test_a_term_is_read_as_people_type_it(code, term, text, found):
    place = TermFinder(text, language(code)).find(term, strictly=True)
    assert (place and place["text"]) == found


TBX = """<martif><text><body>
<termEntry><langSet xml:lang="en"><tig><term>invoice</term></tig></langSet><langSet xml:lang="de-DE">
<tig><term>Rechnung</term></tig><tig><term>Faktura</term>
<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
</langSet></termEntry>
<termEntry><langSet xml:lang="en"><tig><term>CloudBox</term></tig></langSet>
<langSet xml:lang="de"><tig><term>CloudBox</term></tig></langSet></termEntry>
</body></text></martif>"""


@pytest.mark.lengthy
@pytest.mark.parametrize("name", ["g.csv", "g.tbx"])
def test_a_glossary_gives_term_errors_and_accuracy(write, name):
    table = ["Our terms", "EN;DE;Forbidden;Do not translate", "invoice;Rechnung;Faktura;", "CloudBox;;;yes"]
    report = babelgap.find_errors(
        sources=["Your invoices are in CloudBox."] * 4 + ["Hello."],
        translations=[*(f"Ihre {a} sind in {b}." for a, b in (
            ("Rechnungen", "CloudBox"), ("Belege", "CloudBox"), ("Faktura", "CloudBox"), ("Rechnungen", "WolkenBox")
        )), "Hallo."],
        pair="en-de", types="term", glossary=write(name, table if name == "g.csv" else TBX),
    )  # fmt: skip
    wanted = [[], [("invoices", None)], [("invoices", "Faktura")], [("CloudBox", None)], []]
    assert [texts(each["errors"]) for each in report["segments"]] == wanted
    scores = report["systems"][0]["scores"]
    assert (scores["term"]["value"], scores["term_accuracy"]["value"]) == (60, 62.5)


def test_an_empty_translation_is_untranslated_unless_there_is_nothing_to_translate():
    texts = {"sources": ["Save", "{count}", " ", "Open"], "translations": [" ", "", "", "Öffnen"]}
    found = babelgap.find_errors(**texts, pair="en-de", types="untranslated")["segments"]
    assert [len(each["errors"]) for each in found] == [1, 1, 0, 0]


def test_a_misspelt_type_is_answered_with_the_types():
    with pytest.raises(InputError, match=r"not a type of error\. Did you mean number"):
        babelgap.find_errors(sources=["a"], translations=["b"], pair="en-de", types="numbers")


def test_a_source_column_that_is_empty_throughout_is_no_source(write):
    with pytest.raises(InputError, match="source"):
        babelgap.find_errors(write("t.csv", ["source,translation", ",Zahle 80"]), pair="en-de", types=["number"])


@pytest.mark.lengthy
def test_a_table_with_its_own_pairs_and_terms_gives_errors_and_a_sheet(cli, write, tmp_path):
    table = [
        "id,pair,source,translation,terms",
        "a,en-de,=Pay 30 now,Zahle 80 jetzt,",
        "b,en-fr,The river bank,La banque,bank = rive",
    ]
    report = cli("errors", write("t.csv", table), "--types", PLAIN, "--out", "e.csv", "--json").json
    assert [(each["id"], each["errors"][0]["type"], each["omission"]) for each in report["segments"]] == [
        ("a", "number", None),
        ("b", "term", None),
    ]
    assert [(row["id"], row["source"]) for row in rows(tmp_path / "e.csv")] == [
        ("a", "'=Pay 30 now"),
        ("b", "The river bank"),
    ]
    assert (
        "Add --src"
        in cli("errors", write("r.csv", ["ref,mt", "a,b"]), "--pair", "en-de", "--types", PLAIN, code=2).stderr
    )


def test_no_errors_still_has_an_interval_and_a_glossary_never_expands_entities(write):
    found = babelgap.score(translations=["Hallo."] * 20, sources=["Hello."] * 20, pair="en-de", metrics="markup")
    assert found["systems"][0]["scores"]["markup"]["ci"] == pytest.approx([0, 16.11], abs=0.01)  # Wilson's, for 0 of 20
    bomb = write("g.tbx", '<!DOCTYPE martif [<!ENTITY a "b">]><martif>&a;</martif>')
    with pytest.raises(InputError, match="never expanded"):
        babelgap.find_errors(sources=["a"], translations=["b"], pair="en-de", types="term", glossary=bomb)


@pytest.mark.lengthy
def test_they_import_no_torch():
    code = (
        "import babelgap, sys; babelgap.find_errors(sources=['1'], translations=['2'], pair='en-de', "
        "types='number,markup,untranslated,chatter')"
    )
    assert subprocess.run([sys.executable, "-c", f"{code}; sys.exit('torch' in sys.modules)"]).returncode == 0


@needs_data
def test_symfonys_translations_are_seldom_flagged_and_damage_is_found():
    units = [
        unit
        for path in (DATA / "formats" / "symfony").rglob("*.xlf")
        for unit in ElementTree.parse(path).iterfind(".//{*}trans-unit")
    ]
    pairs = [(unit.findtext("{*}source"), unit.findtext("{*}target")) for unit in units]
    assert np.mean([bool(markup_errors(*both)) for both in pairs]) <= 0.01
    assert np.mean(list(damaged_markup(pairs))) >= 0.99


@needs_data
@pytest.mark.lengthy
def test_human_translations_seldom_have_number_errors_and_changed_numbers_are_found():
    sets = [(f"en-{tag}", [row[:2] for row in own]) for _, tag, own in human_translations()]
    assert all(
        np.mean([bool(number_errors(*both, parse_pair(pair))) for both in pairs]) <= 0.02 for pair, pairs in sets
    )
    assert np.mean([found for pair, pairs in sets for found in changed_numbers(pairs, pair)]) >= 0.95


@pytest.mark.parametrize("digits", [29, 35, 60, 200])
def test_a_very_long_number_that_is_lost_stops_nothing(digits):
    found = number_errors(f"Your code is {'1' * digits}.", "Ihr Code fehlt.", parse_pair("en-de"))
    assert all(each["type"] == "number" for each in found)
    assert number_errors(f"Code {'1' * digits}.", f"Code {'1' * digits}.", parse_pair("en-de")) == []


@pytest.mark.parametrize(
    ("pair", "source", "right", "wrong"),
    [
        ("en-de", "Take 5 mg every day.", "Nehmen Sie täglich 5 Milligramm.", "Nehmen Sie täglich 5 g."),
        ("en-de", "Take 5 mg for 5 days.", "Nehmen Sie 5 Tage lang 5 mg.", "Nehmen Sie 5 Tage lang 5 g."),
        ("de-fr", "Höchstens 500 mg", "0,5 g au plus", "500 ml au plus"),
        ("fr-en", "Cela coûte 300 euros.", "It costs €300.", "It costs 300 dollars."),
        ("en-de", "A fee of EUR 300", "Eine Gebühr von 300 €", "Eine Gebühr von 300 USD"),
        ("en-ru", "It costs £5m.", "Это стоит 5 млн фунтов.", "Это стоит 5 млн долларов."),
        ("en-zh", "It costs $300.", "价格是300美元。", "价格是300欧元。"),
        ("en-ja", "It costs $300.", "300ドルです。", "300円です。"),
        ("de-en", "Noch 12 Kilometer", "7.5 miles to go", "12 miles to go"),
        ("en-de", "It is 10 miles away.", "Es sind 16 km.", "Es sind 16 Meilen."),
        ("en-de", "Take 1 g.", "Nehmen Sie 1000 mg.", "Nehmen Sie 1400 mg."),
        ("en-ko", "It takes 5 hours.", "5시간이 걸립니다.", "5분이 걸립니다."),
        ("en-zh", "For 5 years", "5周年", "5周"),
        ("en-de", "The firm's margin was -5%.", "Die Marge sank um 5 %.", "Die Marge des Unternehmens war 5 %."),
        ("en-de", "-20 °C for 2-3 days", "2-3 Tage bei -20 °C", "2-3 Tage bei 20 °C"),
        ("en-ar", "It grew by 5%.", "نما بنسبة 5 في المئة.", "نما بنسبة 5."),
        ("en-cs", "For 3 weeks", "Po dobu 21 dní", "Po dobu 3 měsíců"),
        ("en-ru", "Keep it at 20 °C.", "Храните при 20 °С.", "Храните при 20 °F."),
        ("en-lt", "It opened in 2005 in Kaunas.", "Atidarytas 2005 m. Kaune.", "Atidarytas 2006 m. Kaune."),
        ("en-de", "Delete 2 files now", "Beide Dateien jetzt löschen", "Dateien jetzt löschen"),
        ("en-de", f"The key is {'7' * 29}.", f"Der Schlüssel ist {'7' * 29}.", "Der Schlüssel fehlt."),
        ("ja-en", "この橋は平成15年に完成しました。", "It was completed in 2003.", "It was completed in 2015."),
        ("zh_Hant-en", "民國112年開幕。", "It opened in 2023.", "It opened in 2012."),
        ("fa-en", "در سال ۱۴۰۲ باز شد.", "It opened in 2023.", "It opened in 2002."),
        ("ar-en", "افتتح عام 1440 هـ.", "It opened in 2019.", "It opened in 2040."),
        ("vi-en", "Thứ 6 tôi đi.", "I leave on Friday.", "I leave on Monday."),
        ("zh-en", "七成的人同意。", "70% of people agree.", "60% of people agree."),
        ("zh-en", "全场8折。", "Everything is 20% off.", "Everything is 30% off."),
    ],
)
def test_units_currencies_and_calendars(pair, source, right, wrong):
    assert number_errors(source, right, parse_pair(pair)) == []
    assert len(number_errors(source, wrong, parse_pair(pair))) == 1
