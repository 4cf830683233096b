"""The gate as a team uses it: a small suite, one folder, and a build that changes behind its address."""

import json
from itertools import count

import pytest
from openpyxl import load_workbook

import babelgap
from babelgap import InputError
from tests.fake_endpoint import completion, serving
from tests.parity import assistant
from tests.parity.gateway import INFORMAL, decisions, items, sound, suite

CASES = {"rule": "cases"}


@pytest.fixture
def run(write, tmp_path):
    def run_suite(server, cases=10, **settings):
        write("items.jsonl", items(("en", "de"), cases))
        return babelgap.run_parity(write("suite.yaml", suite(server, **settings)), out=tmp_path / "run")

    return run_suite


def informal(when):
    def answer(body):
        hit = body["locale"] == "de" and body["prompt"].startswith("prose") and when(int(body["prompt"].split()[1]))
        return sound(body) | ({"text": INFORMAL.format(n=1)} if hit else {})

    return answer


@pytest.mark.models
def test_a_good_build_passes_and_each_of_ten_faults_is_blamed_on_its_locale_and_check(cli, write, tmp_path):
    write("items.jsonl", assistant.items())
    with serving(assistant.build()) as server:
        glossary = [{"term": "invoice", "translations": assistant.TERMS}]
        path = write(
            "suite.yaml", suite(server, classifier=True, glossary=glossary, tools=[{"name": "track"}], policy=CASES)
        )
        cli("parity", "run", path, "--out", "run")
        for fault in assistant.FAULTS:
            server.answer = assistant.build(fault)
            report = babelgap.run_parity(path, out=tmp_path / "run")
            assert (report["decision"], decisions(report, "fail"), report["run"]["reused"]) == ("fail", {fault}, 0)
        cli("parity", "report", "run", code=1)
        server.answer = assistant.build()
        assert babelgap.run_parity(path, out=tmp_path / "run")["decision"] == "pass"


def test_an_endpoint_is_asked_again_after_a_finished_run(run):
    with serving(lambda _: completion("Thank you, we will send it today.")) as server:
        for _ in range(2):
            report = run(server, cases=1, model={"model": "m", "base_url": server.url})
        assert (len(server.requests), report["run"]["reused"]) == (8, 0)


def test_one_failed_request_does_not_keep_the_other_replies(run):
    def once_down(body):
        return (500, {}) if (body["prompt"], body["locale"]) == ("json 0", "de") else sound(body)

    with serving(once_down) as server:
        assert not run(server, policy=CASES)["complete"]
        server.answer = informal(lambda _: True)
        report = run(server, policy=CASES)
    assert (report["decision"], report["run"]["reused"]) == ("fail", 0)


def test_bad_input_leaves_no_green_report(run, tmp_path):
    with serving(sound) as server:
        assert run(server, policy=CASES)["decision"] == "pass"
        with pytest.raises(InputError):
            run(server, policy={"rule": "guess"})
    assert not [name for name in ("report.json", "junit.xml", "scorecard.html") if (tmp_path / "run" / name).exists()]


@pytest.mark.parametrize("name", ["scores.jsonl", "answers.jsonl"])
def test_a_stored_file_that_lost_lines_is_refused(run, tmp_path, name):
    with serving(informal(lambda n: n > 7)) as server:
        assert run(server, policy=CASES)["decision"] == "fail"
    rows = (path := tmp_path / "run" / name).read_text().splitlines(keepends=True)
    path.write_text("".join(rows[: len(rows) * 7 // 10]))
    with pytest.raises(InputError, match=name):
        babelgap.parity_report(tmp_path / "run")


@pytest.mark.parametrize("rule", ["interval", "cases"])
def test_a_locale_that_answers_half_with_error_bodies_fails(run, rule):
    def answer(body):
        broken = body["locale"] == "de" and int(body["prompt"].split()[1]) % 2
        return {"text": '{"error": "upstream timeout"}'} if broken else sound(body)

    with serving(answer) as server:
        assert decisions(run(server, cases=25, policy={"rule": rule}), "fail") == {("de", "reply")}


def test_a_build_that_is_equally_wrong_everywhere_is_called_so_first_and_a_floor_fails_it(run, tmp_path):
    def answer(body):
        return {"text": '{"orderId": "x"}'} if body["prompt"] in [f"json {n}" for n in range(12)] else sound(body)

    with serving(answer) as server:
        assert run(server, cases=25, policy=CASES)["decision"] == "review"
        assert "scores only 52%" in (tmp_path / "run" / "report.md").read_text().split("\n\n")[1]
        assert run(server, cases=25, policy=CASES | {"floor": 0.9})["decision"] == "fail"
        assert run(server, cases=25, policy=CASES | {"floor": 0.5})["decision"] == "pass"


def test_repeats_tell_flaky_from_broken(run):
    turns = count()
    with serving(informal(lambda n: n == 1 or (n == 2 and next(turns) == 0))) as server:
        report = run(server, repeats=3, policy=CASES)
    assert (report["slices"][0]["broken"], report["slices"][0]["flaky"]) == (["prose-1"], ["prose-2"])


def test_report_and_run_agree_and_the_workbook_holds_the_replies(run, tmp_path):
    with serving(informal(lambda n: n == 1)) as server:
        report = run(server)
    assert babelgap.parity_report(tmp_path / "run")["slices"] == report["slices"]
    rows_alone = babelgap.parity_report(tmp_path / "run" / "scores.jsonl", reference="en")
    assert decisions(rows_alone, "review") == decisions(report, "review") != set()
    book = load_workbook(babelgap.write_parity_sheet(tmp_path / "run", out=tmp_path / "review.xlsx"))
    text = " ".join(str(cell) for row in book.active.values for cell in row)
    assert "prose 1" in text
    assert INFORMAL.format(n=1) in text


def test_validate_says_when_a_suite_is_too_small_for_its_rule(write):
    path = write("items.jsonl", items(("en", "de"), 10))
    assert "too small for the rule `interval`" in babelgap.validate_parity(path, reference="en")["warnings"][0]
    assert babelgap.validate_parity(path, reference="en", rule="cases")["warnings"] == []


def test_the_control_run_articles_rows_are_read_as_they_are(write):
    def row(case, tag, passed, control):
        shared = {"label": "plain", "model": "m", "check": "right-language", "native": case == "a"}
        return shared | {
            "case": case,
            "tag": tag,
            "pass": passed,
            "controlPass": control,
            "languageGap": control and not passed,
        }

    rows = [
        row("a", "de", False, True),
        row("b", "de", True, True),
        row("a", "ja", True, True),
        row("b", "ja", False, False),
    ]
    report = babelgap.parity_report(write("rows.json", json.dumps(rows)), rule="cases")
    assert (decisions(report, "fail"), decisions(report, "pass")) == (
        {("de", "right-language")},
        {("ja", "right-language")},
    )
