import json

import pytest

import babelgap
from babelgap import InputError

RECORDED = {
    "items": "items.jsonl",
    "reference": "en",
    "classifier": False,
    "model": {"engine": "recorded", "files": "replies.jsonl"},
}


def item(locale, case="a", **more):
    return json.dumps({"caseId": case, "locale": locale, "prompt": "p"} | more)


def test_one_pass_names_every_fault_with_its_line(cli, write):
    rows = [
        *(item("en"), item("de"), "", item("DE"), item("pt_BR"), item("fr"), item("de", "b"), "{oops"),
        *(
            item("en", "c", expected="{'a': 1}"),
            item("en", "d", schema={"type": "thing"}),
            item("en", "e", lable="plain"),
        ),
        item("en", "f", expected={"a": 1}, schema={"properties": {"a": {"type": "string"}}}),
        item("en", "g", schema={"$ref": "other.json"}),
    ]
    write("items.jsonl", rows)
    write("suite.yaml", {"items": "items.jsonl", "reference": "en", "locales": ["en", "de"]})
    message = cli("parity", "validate", "suite.yaml", code=2).stderr
    causes = {4: "duplicate", 5: "Write pt-BR", 6: "not a supported", 7: "no control", 8: "not valid JSON"}
    causes |= {
        9: "looks like JSON",
        10: "not a JSON schema",
        11: "Did you mean label",
        12: "own `schema`",
        13: "not fetched",
    }
    assert "has 10 problems" in message
    for line, cause in causes.items():
        assert any(text.startswith(f"items.jsonl, line {line}") and cause in text for text in message.splitlines()), (
            line
        )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"regster": "formal"}, r"line 4 \(regster\).*Did you mean register"),
        ({"system": {"fr": "x"}}, r"system.fr\): no locale of the suite"),
        ({"policy": {"dimensions": {"json_vaild": {"floor": 1}}}}, "Did you mean json_valid"),
        ({"policy": {"max_gap": 8}}, "policy.max_gap"),
        ({"checks": {"script": {"required": "x"}}}, "taken by another check"),
        ({"forbidden": ["/(/"]}, "not a regular expression"),
        ({"model": {"model": "m", "temprature": 1}}, "Did you mean temperature"),
        ({"reference": None}, "No reference locale"),
    ],
)
def test_faults_in_the_settings(write, settings, message):
    write("items.jsonl", [item("en"), item("de")])
    with pytest.raises(InputError, match=message):
        babelgap.validate_parity(write("suite.yaml", {"items": "items.jsonl", "reference": "en"} | settings))


def test_coverage_shows_what_a_locale_lacks_and_any_locale_can_be_the_reference(write):
    write("items.jsonl", [item("no"), item("no", "b", label="Refusal"), item("sv", native=True)])
    report = babelgap.validate_parity(write("suite.yaml", "items: items.jsonl\nreference: no\nlocales: [da, no, sv]\n"))
    found = {each["locale"]: (each["cases"], each["native"], each["missing_cases"]) for each in report["coverage"]}
    assert found == {"no": (2, 0, []), "da": (0, 0, ["a", "b"]), "sv": (1, 1, ["b"])}


def test_a_supported_locale_without_cases_does_not_pass(write, tmp_path):
    write("items.jsonl", [item(locale, n, expected=1, text="1") for locale in ("en", "de") for n in range(50)])
    write("replies.jsonl", (tmp_path / "items.jsonl").read_text())
    write("items.jsonl", [item(locale, n, expected=1) for locale in ("en", "de") for n in range(50)])
    assert babelgap.run_parity(write("suite.yaml", RECORDED), out=tmp_path / "run")["decision"] == "pass"
    report = babelgap.run_parity(write("suite.yaml", RECORDED | {"locales": ["en", "de", "ja"]}), out=tmp_path / "run")
    assert {each["locale"] for each in report["slices"] if each["decision"] == "review"} == {"ja"}


@pytest.mark.parametrize(("repeats", "recorded", "cause"), [(3, 2, "Add --repeats 1"), (1, 1, "has no reply to ")])
def test_too_few_recorded_replies_are_named(write, tmp_path, repeats, recorded, cause):
    write("items.jsonl", [item(locale, n, expected=1) for locale in ("en", "de") for n in range(2)])
    write("replies.jsonl", [item(locale, n, text="1") for locale in ("en", "de") for n in range(recorded)])
    report = babelgap.run_parity(write("suite.yaml", RECORDED | {"repeats": repeats}), out=tmp_path / "run")
    assert cause in report["reasons"][0]


def test_an_unknown_key_is_answered_with_the_keys_as_the_manual_has_them(write):
    with pytest.raises(InputError, match=r"Did you mean expected\?.*caseId.*replyLocale"):
        babelgap.validate_parity(write("items.jsonl", [item("en", 1, expect=1)]), reference="en")


def test_the_example_has_every_label_in_every_locale():
    report = babelgap.validate_parity("example")
    assert {"ar", "ja"} < {each["locale"] for each in report["coverage"]} and len(report["coverage"]) >= 6
    assert report["warnings"] == [each for each in report["coverage"] if each["missing_labels"]] == []


@pytest.mark.models
def test_a_new_suite_runs_on_a_real_model_and_is_never_overwritten(cli):
    cli("parity", "init", "mine")
    assert "exists" in cli("parity", "init", "mine", code=2).stderr
    assert "The suite is valid: 30 items" in cli("parity", "validate", "mine").stdout
    report = cli("parity", "run", "mine", "--out", "run", "--max-tokens", 12, "--repeats", 1, "--json", code=1).json
    assert report["complete"] and report["run"]["model"].startswith("HuggingFaceTB/SmolLM2-135M-Instruct@")
    assert all(0 < each["output_tokens"] <= 12 * 12 for each in report["usage"])
