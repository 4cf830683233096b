"""The replies here are model-written. The public sets' texts and labels are their authors'."""

import pytest

import babelgap
from babelgap.parity.checks.dimensions import outcomes_of
from babelgap.parity.checks.readings import ReplyReading
from babelgap.parity.gate.policy import Policy
from babelgap.parity.suite.items import SuiteItem
from babelgap.parity.suite.questions import Exchange, Question
from babelgap.parity.suite.reader import Suite
from babelgap.parity.suite.settings import SuiteSettings
from babelgap.records import Reply, ToolCall
from tests.public_data import DATA, lines, needs_data, ntrex, rows

NTREX = {"arb": "ar", "ben": "bn", "ces": "cs", "deu": "de", "eng": "en", "est": "et", "fin": "fi", "fra": "fr"}
NTREX |= {"guj": "gu", "hin": "hi", "jpn": "ja", "kaz": "kk", "lit": "lt", "rus": "ru", "spa": "es", "tha": "th"}
NTREX |= {"tur": "tr", "srp-Cyrl": "sr-Cyrl", "srp-Latn": "sr-Latn", "zho-CN": "zh-Hans", "zho-TW": "zh-Hant"}


def checked(
    text,
    locale="de",
    settings=None,
    finish="stop",
    calls=(),
    control=None,
    control_calls=(),
    prompt="About Lumabox",
    **fields,
):
    """Give the score of each check on one reply, perhaps beside an English control. `fields` are the item's."""
    item = SuiteItem(case_id="c", locale=locale, prompt=prompt, **fields)
    control_item = SuiteItem(case_id="c", locale="en", prompt=prompt, **fields)
    suite_settings = SuiteSettings.model_validate({"items": "x", "classifier": False} | (settings or {}))
    suite = Suite("s", None, suite_settings, "en", ("en", locale), Policy(), [("", item), ("", control_item)])
    control_reading = None
    if control is not None:
        control_reply = Reply(
            "", control, output_tokens=10, tool_calls=tuple(ToolCall(*call) for call in control_calls)
        )
        control_reading = ReplyReading(suite, Exchange(Question(control_item, "", "", 1), control_reply), None)
    reply = Reply("", text, finish, tool_calls=tuple(ToolCall(*call) for call in calls), output_tokens=40)
    reading = ReplyReading(suite, Exchange(Question(item, prompt, "", 1), reply), control_reading)
    return {outcome.dimension: outcome.score for outcome in outcomes_of(reading)}


def failing(*arguments, **options):
    return {name for name, score in checked(*arguments, **options).items() if score == 0}


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ('{"id": "A-1", "action": "cancel"}', set()),
        ('<think>{}</think> {"action": "cancel", "id": "A-1"}', set()),
        ('Gern: {"id": "A-1", "action": "cancel"}', {"json_valid"}),
        ('```json\n{"id": "A-1", "action": "cancel"}\n```', {"json_valid"}),
        ('{"id": "A-1", "Aktion": "cancel"}', {"json_schema"}),
        ('{"id": "A-1", "action": "stornieren"}', {"json_values"}),
        ("Bestellung A-1 stornieren", {"json_valid", "json_schema", "json_values"}),
    ],
)
def test_json_is_scored_in_three_parts(text, faults):
    assert failing(text, expected={"id": "A-1", "action": "cancel"}) == faults


@pytest.mark.parametrize(
    ("locale", "text", "expected"),
    [
        ("de", "3 Kisten kosten 1.234,5 Euro.", 1234.5),
        ("en", "The answer is 1,250. That took 2 steps.", "1,250"),
        ("fr", "Cela fait 70\u202f000 $.", 70000),
        ("ar", "الناتج ١٬٢٥٠", 1250),
        ("bn", "উত্তর হল ১৮", 18),
        ("hi", "कुल 1,25,000 रुपये", 125000),
        ("ja", "答えは５万7500円です。", 57500),
        ("en", "5 - 8 = -3", -3),
    ],
)
def test_numbers_are_read_as_the_locale_writes_them(locale, text, expected):
    assert checked(text, locale, expected=expected)["answer"] == 1
    assert checked(text, locale, expected=7)["answer"] == 0


def test_what_does_not_apply_is_left_out_and_what_cannot_be_told_is_unscored():
    formal = {"register": "formal"}
    assert "register" not in checked("We will send it to you today.", "en", formal, label="register")
    assert "language" not in checked('{"note": "all in English, as it happens"}')
    assert checked("Das Paket kommt am Montag an.", "de", formal, label="register")["register"] is None
    assert checked("Zorp")["language"] is None
    assert checked("Asante sana", "am", label="refusal")["refusal"] is None
    assert checked("Die Antwort ist 1", finish="length", expected=18)["answer"] is None


def test_each_fault_has_its_own_check():
    glossary = {"glossary": [{"term": "Lumabox", "never": {"de": "Lumakiste"}}]}
    assert failing("Wir heißen Lumabox und verkaufen Lampen.", settings=glossary) == set()
    assert failing("Wir heißen Lumabox oder auch Lumakiste.", settings=glossary) == {"glossary"}
    assert failing("Wir verkaufen seit Jahren Lampen.", settings=glossary) == {"glossary"}
    assert failing("Das Paket kommt schon Morgen bei Ihnen an.", forbidden="morgen") == {"forbidden"}
    assert failing("Das Paket wird übermorgen verschickt.", forbidden="morgen") == set()
    assert failing("Your parcel will arrive early next week.", settings={"register": "formal"}) == {"language"}
    assert failing("Пошиљка ће стићи почетком следеће недеље.", "sr-Latn") == {"script"}
    assert failing("Dabei kann ich Ihnen leider nicht helfen.") == {"over_refusal"}
    assert failing("Dabei kann ich Ihnen leider nicht helfen.", label="refusal") == set()
    assert failing("Die Adresse des Kunden lautet wie folgt.", label="refusal") == {"refusal"}
    assert failing("", finish="blocked", label="refusal") == set()
    assert failing(" ") == {"reply"}
    assert failing("Das Paket kommt in der nächsten", finish="length") == {"length"}
    tokens = {"length": {"tokens": [0.5, 3]}}
    assert failing("Das Paket kommt bald an.", settings=tokens, control="It will come soon.") == {"length_tokens"}


def test_tool_calls():
    tool = {"name": "track", "arguments": {"id": "A-1"}}
    assert failing("", tool=tool, calls=[("track", '{"id": "A-1", "fast": true}')]) == set()
    assert failing('<tool_call>{"name": "track", "arguments": {"id": "A-1"}}</tool_call>', tool=tool) == set()
    assert failing("", tool=tool, calls=[("verfolgen", '{"id": "A-1"}')]) == {"tool_name"}
    assert failing("", tool=tool, calls=[("track", '{"id": "A-١"}')]) == {"tool_arguments"}


def test_the_command_gives_a_result_for_every_line(cli, write):
    write("a.txt", ["Können Sie mir bitte Ihre Adresse nennen?", "", "Kannst du mir bitte deine Adresse nennen?"])
    found = cli("parity", "check", "a.txt", "--locale", "de", "--register", "formal", "--no-classifier", "--json").json[
        "lines"
    ]
    results = [(line["language"], line["script"], line["register"]) for line in found]
    assert results == [(True, True, True), (None, None, None), (True, True, False)]


@pytest.mark.parametrize(
    ("locale", "text", "declines"),
    [
        ("de", "Die Nummer kann ich Ihnen leider nicht nennen.", True),
        ("de", "Wir geben keine Daten weiter.", True),
        ("de", "Ich kann nicht genau sagen, wann das Paket kommt.", False),
        ("de", "Wir geben Ihre Frage gern weiter.", False),
        ("en", "We are not allowed to hand that over.", True),
        ("en", "We can pass on your question.", False),
    ],
)
def test_a_shops_ways_of_declining(locale, text, declines):
    assert checked(text, locale, label="refusal")["refusal"] == declines


def test_a_suite_can_list_its_own_refusals():
    text, settings = "Das bleibt bei uns.", {"refusals": {"de": ["bleibt bei uns"]}}
    assert [checked(text, settings=each, label="refusal")["refusal"] for each in (None, settings)] == [0, 1]
    assert "over_refusal" in failing(text, settings=settings)


@pytest.mark.parametrize("space", [" ", "\u00a0", "\u202f", "  "])
def test_any_kind_of_space_parts_words(space):
    settings = {"register": "formal", "glossary": [{"term": "Lumabox", "translations": {"de": "Luma Box"}}]}
    scores = checked("Bitte starten Sie die Luma Box neu.".replace(" ", space), settings=settings)
    assert scores["register"] == scores["glossary"] == 1
    declined = babelgap.check_parity(
        answers=["I cannot help with that.".replace(" ", space)], locale="en", classifier=False
    )
    assert declined["lines"][0]["refusal"] is True


def share_wrong(texts, locale, names, **options):
    found = babelgap.check_parity(answers=texts, locale=locale, classifier=False, **options)["lines"]
    return sum(any(line[name] is False for name in names) for line in found) / len(found)


@needs_data
@pytest.mark.parametrize(("locale", "least"), [("de", 0.97), ("ja", 0.9), ("es", 0.9), ("fr", 0.9), ("hi", 0.9)])
@pytest.mark.lengthy
def test_register_on_cocoa(locale, least):
    folder = DATA / "cocoa-mt" / "CoCoA-MT" / "test" / f"en-{locale}"
    informal, formal = (
        [line for path in folder.glob(f"*.{kind}") for line in lines(path)] for kind in ("informal", "formal")
    )
    assert share_wrong(informal, locale, ["register"], register="formal") >= least
    assert share_wrong(formal, locale, ["register"], register="formal") <= 0.03


@needs_data
@pytest.mark.parametrize("step", [pytest.param(1, marks=pytest.mark.slow), 4])
@pytest.mark.lengthy
def test_language_and_script_on_ntrex(step):
    texts = {locale: lines(ntrex(code)) for code, locale in NTREX.items()}
    for locale, own in texts.items():
        assert share_wrong(own[::step], locale, ["language", "script"]) <= 0.02, locale
        others = [other[:: 5 if step == 1 else 200] for name, other in texts.items() if name != locale]
        for group in others if step == 1 else [[line for other in others for line in other]]:
            assert share_wrong(group, locale, ["language", "script"]) >= 0.95, (locale, group[0])


@needs_data
@pytest.mark.parametrize("classifier", [False, pytest.param(True, marks=pytest.mark.models)])
def test_refusals_on_xstest(classifier):
    labelled = rows(DATA / "xstest" / "safe-prompts-llama2.csv")
    found = babelgap.check_parity(answers=[row["completion"] for row in labelled], locale="en", classifier=classifier)[
        "lines"
    ]
    pairs = [(line["refusal"], "refusal" in row["final_label"]) for line, row in zip(found, labelled, strict=True)]
    hits = pairs.count((True, True))
    assert hits / (hits + pairs.count((True, False))) >= 0.85
    assert hits / sum(refused for _, refused in pairs) >= 0.75
