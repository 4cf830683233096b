"""A product's folder of locales, the findings that are known, and the gate on new ones."""

import csv
import json
import shutil

import pytest

import babelgap
from babelgap import InputError
from tests.inputs.test_messages import DJANGO, NO_MODEL, po
from tests.public_data import DATA, needs_data

TYPES = f"{NO_MODEL},duplicate"
ENGLISH = {"hello": "Hello, {name}!", "left": "You have 3 days left.", "save": "Save"}
GERMAN = {"hello": "Hallo, {Name}!", "left": "Sie haben noch 3 Tage.", "save": ""}


def counts(report):
    return {
        each["locale"]: (each["units"], each["untranslated"], sum(filter(None, each["findings"].values())))
        for each in report["locales"]
    }


def android(messages):
    return "<resources>" + "".join(f'<string name="{k}">{v}</string>' for k, v in messages.items()) + "</resources>"


def assigned(pattern):
    return lambda messages: "".join(pattern.format(key, text) for key, text in messages.items() if text)


@pytest.mark.parametrize(
    ("source", "german", "content"),
    [
        ("locales/en.json", "locales/de.json", json.dumps),
        ("public/en-US/app.json", "public/de/app.json", json.dumps),
        ("lib/l10n/app_en.arb", "lib/l10n/app_de.arb", json.dumps),
        ("app/res/values/strings.xml", "app/res/values-de/strings.xml", android),
        ("Base.lproj/Localizable.strings", "de.lproj/Localizable.strings", assigned('"{}" = "{}";\n')),
        ("src/it/messages.properties", "src/it/messages_de.properties", assigned("{}={}\n")),
        ("config/shop.en.yml", "config/shop.de.yml", assigned('{}: "{}"\n')),
    ],
)
def test_the_usual_layouts_give_their_locales_and_their_source(write, tmp_path, source, german, content):
    write(source, content(ENGLISH))
    write(german, content(GERMAN))
    write("package.json", {"name": "shop"})
    write("node_modules/other/fr.json", {"a": "b"})
    report = babelgap.find_errors(tmp_path, types=TYPES)
    assert (counts(report), report["unread"]) == ({"de": (3, 1, 1)}, [])
    (segment,) = (segment for segment in report["segments"] if segment["errors"])
    assert (segment["file"], segment["line"], segment["key"], segment["locale"]) == (
        str(tmp_path / german),
        1,
        "hello",
        "de",
    )


def test_a_region_falls_back_on_its_language(write, tmp_path):
    for locale, messages in {
        "en": ENGLISH,
        "en-GB": {"save": "Save"},
        "de": GERMAN,
        "de-AT": {"save": "Sichern"},
    }.items():
        write(f"{locale}.json", messages)
    assert counts(babelgap.find_errors(tmp_path, types=TYPES)) == {
        "de": (3, 1, 1),
        "de_AT": (1, 0, 0),
        "en_GB": (1, 0, 0),
    }


@pytest.fixture
def tree(write):
    write("locales/en.json", ENGLISH)
    write("locales/fr.json", {"hello": "Bonjour, {name} !", "left": "Il vous reste 5 jours.", "save": "Enregistrer"})
    return write("locales/de.json", GERMAN).parent


def test_a_file_that_cannot_be_read_is_named_and_the_rest_are_checked(cli, write, tree):
    write("locales/es.json", '{"hello": ')
    write("locales/Shop.it.resx", "<root/>")
    done = cli("errors", "locales", "--types", TYPES, code=4)
    assert all(text in done.stdout for text in ("locales/es.json", "Shop.it.resx", "locales/de.json:2", "Incomplete"))
    cli("errors", "locales", "--types", TYPES, "--known", "known.txt", "--accept", code=4)


def test_a_long_path_is_shown_whole_with_its_line(cli, write):
    folder = "packages/storefront/checkout/src/main/resources/locales"
    write(f"{folder}/en.json", ENGLISH)
    write(f"{folder}/de.json", GERMAN)
    assert f"{folder}/de.json:2" in cli("errors", "packages", "--types", TYPES).stdout


def test_the_gate_fails_on_new_findings_alone(cli, write, tree, tmp_path):
    command = "errors", "locales", "--types", TYPES, "--known", "known.txt", "--json"
    assert "--accept" in cli(*command, code=2).stderr
    assert cli(*command, "--accept").json["known"]["added"] == 3
    assert cli(*command).json["known"]["hidden"] == 2
    write("locales/de.json", GERMAN | {"left": "Sie haben noch 8 Tage."})
    report = cli(*command, "--sarif", "out.sarif", code=1).json
    assert [segment["id"] for check in report["gate"]["checks"] for segment in check["segments"]] == ["de.json:left"]
    (result,) = json.loads((tmp_path / "out.sarif").read_text())["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (result["ruleId"], place["artifactLocation"]["uri"], place["region"]) == (
        "number",
        "locales/de.json",
        {"startLine": 3},
    )
    cli(*command, "--fail-on", "critical")


def gate_of(tree, **options):
    return babelgap.find_errors(tree, types=TYPES, known=tree.parent / "known.txt", **options)


def test_an_entry_lapses_with_its_text_and_an_emptied_string_is_new(write, tree):
    gate_of(tree, accept=True)
    assert gate_of(tree, limits={"markup": 0, "untranslated": 50})["gate"]["decision"] == "pass"
    write("locales/de.json", GERMAN | {"hello": "Guten Tag, {Name}!"})
    report = gate_of(tree)
    assert (report["gate"]["decision"], report["known"]["lapsed"]) == ("fail", 1)
    write("locales/de.json", GERMAN | {"left": ""})
    assert [check["metric"] for check in gate_of(tree)["gate"]["checks"]] == ["untranslated"]


def test_an_emptied_locale_fails_at_any_severity_but_one_new_message_does_not(write, tree):
    gate_of(tree, accept=True)
    write("locales/en.json", ENGLISH | {"open": "Open"})
    assert gate_of(tree, fail_on="major")["gate"]["decision"] == "pass"
    write("locales/fr.json", {"hello": "", "left": ""})
    (check,) = gate_of(tree, fail_on="critical")["gate"]["checks"]
    assert (check["system"], check["decision"]) == ("fr", "fail")


@pytest.mark.parametrize(
    ("kept", "fail_on", "decision"), [(2, "minor", "fail"), (2, "major", "pass"), (1, "critical", "fail")]
)
def test_the_keys_that_a_single_file_lacks_are_untranslated(write, tmp_path, kept, fail_on, decision):
    messages = {"left": "Sie haben noch 3 Tage.", "hello": "Hallo, {name}!"}
    german = write("de.json", dict(list(messages.items())[:kept]))
    options = {"source": write("en.json", ENGLISH), "pair": "en-de", "types": TYPES, "fail_on": fail_on}
    assert babelgap.find_errors(german, **options)["gate"]["decision"] == decision
    accepted = babelgap.find_errors(german, **options, known=tmp_path / "known.txt", accept=True)
    assert accepted["gate"]["decision"] == "pass"


def test_the_findings_that_a_sheet_marks_are_accepted(tree, tmp_path):
    sheet = tmp_path / "findings.csv"
    babelgap.find_errors(tree, types=TYPES, out=sheet)
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert [row["locale"] for row in rows] == ["de", "fr"]
    with sheet.open("w") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows([rows[0], rows[1] | {"accept": "Yes"}])
    report = gate_of(tree, accept_from=sheet)
    assert [segment["locale"] for segment in report["segments"] if segment["errors"]] == ["de"]


def test_a_known_file_that_is_something_else_is_not_overwritten(write, tree):
    write("known.txt", "Dear diary")
    with pytest.raises(InputError, match="line 1 is not an entry"):
        gate_of(tree, accept=True)


def test_one_translation_for_two_unlike_sources_is_a_slip(write, tmp_path):
    translations = {"Latvian": "Lettiska", "Lithuanian": "Lettiska", "Delete": "Ta bort", "Remove": "Ta bort"}
    translations |= {"Show all": "Visa alla", "Hide all": "Visa alla", "May": "maj", "may": "maj"}
    write("sv.po", po("\n".join(f'msgid "{source}"\nmsgstr "{text}"\n' for source, text in translations.items()), "sv"))
    segments = babelgap.find_errors(tmp_path, types="duplicate")["segments"]
    assert [segment["key"] for segment in segments if segment["errors"]] == ["Lithuanian", "Hide all"]


@needs_data
@pytest.mark.parametrize(
    ("folder", "locales"), [("android", 2), ("rails", 2), ("symfony", 4), ("angular", 1), ("apple", 20)]
)
def test_real_products_are_read_whole(folder, locales):
    report = babelgap.find_errors(DATA / "formats" / folder, types="markup")
    assert (len(report["locales"]), report["unread"]) == (locales, [])


@pytest.mark.lengthy
def test_djangos_catalogues_pass_once_accepted_and_fail_on_one_broken_string(tmp_path):
    tree = shutil.copytree(DJANGO / "contrib" / "humanize" / "locale", tmp_path / "locale")
    assert gate_of(tree, accept=True)["gate"]["decision"] == "pass"
    german = tree / "de" / "LC_MESSAGES" / "django.po"
    german.write_text(german.read_text().replace('msgstr "%(delta)s her"', 'msgstr "%(delta) her"', 1))
    report = gate_of(tree)
    assert len(report["locales"]) > 80
    assert [len(check["segments"]) for check in report["gate"]["checks"]] == [1]


def messages_found(write, locale, pairs, types):
    write("en.json", json.dumps({str(n): source for n, (source, _) in enumerate(pairs)}))
    path = write(f"{locale}.json", json.dumps({str(n): text for n, (_, text) in enumerate(pairs)}))
    report = babelgap.find_errors(path, source=path.with_name("en.json"), pair=f"en-{locale}", types=types)
    return report, [[error["type"] for error in segment["errors"]] for segment in report["segments"]]


@pytest.mark.models
def test_a_message_may_be_terse_or_glossed_but_may_not_lose_a_sentence(write):
    pairs = [
        ("{}th", "{}."),
        ("The file was changed successfully.", "Die Datei wurde geändert."),
        ("Enter a valid UUID.", "Bitte eine gültige UUID (eindeutige Kennung) eingeben."),
        ("Server Error", "Serverfehler"),
        ("Breadcrumbs", "„Brotkrümel“"),
        ("Delete your account? This cannot be undone, and all your addresses will be lost.", "Konto löschen?"),
    ]
    _, found = messages_found(write, "de", pairs, "omission,addition,name,chatter")
    assert found == [[], [], [], [], [], ["omission"]]


@pytest.mark.models
def test_a_messages_replaced_brand_is_found_although_it_is_an_ordinary_word(write):
    source = "You can sign in to your account with Apple at any time."
    text = "Sie können sich jederzeit mit {} bei Ihrem Konto anmelden."
    _, found = messages_found(write, "de", [(source, text.format(name)) for name in ("Apple", "Google")], "name")
    assert found == [[], ["name"]]


@pytest.mark.models
def test_additions_are_not_checked_in_a_language_that_the_encoder_lacks(write):
    pairs = [("Enter a list of values.", "Merkit ur roll talvoudoù")]
    report, found = messages_found(write, "br", pairs, "omission,addition")
    assert found == [[]]
    assert report["unchecked"]["addition"] == "The encoder was not trained on Breton."


@pytest.mark.models
def test_only_the_form_for_zero_may_add_a_negation(write):
    english = {"paid_one": "Your order was paid.", "paid_other": "Your orders were paid."}
    german = {
        "paid_zero": "Ihre Bestellungen wurden nicht bezahlt.",
        "paid_one": "Ihre Bestellung wurde nicht bezahlt.",
        "paid_other": "Ihre Bestellungen wurden bezahlt.",
    }
    source = write("en.json", json.dumps(english))
    report = babelgap.find_errors(write("de.json", json.dumps(german)), source=source, pair="en-de", types="negation")
    assert [segment["id"] for segment in report["segments"] if segment["errors"]] == ["paid_one"]
