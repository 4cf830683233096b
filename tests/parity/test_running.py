import json
import re
from xml.etree import ElementTree

import pytest

import babelgap
from babelgap import InputError
from tests.fake_endpoint import completion, serving
from tests.parity.gateway import INFORMAL, decisions, faulty, items, sound, suite
from tests.public_data import DATA, lines, needs_data, rows


@pytest.fixture
def run(write, tmp_path):
    def run_suite(server, locales=("en", "de"), cases=50, out="run", options=None, **settings):
        write("items.jsonl", items(locales, cases))
        return babelgap.run_parity(write("suite.yaml", suite(server, **settings)), out=tmp_path / out, **options or {})

    return run_suite


@pytest.mark.lengthy
def test_each_planted_fault_is_blamed_on_its_locale_and_check_alone(cli, write, tmp_path):
    write("items.jsonl", items())
    with serving(faulty) as server:
        write("suite.yaml", suite(server))
        report = cli("parity", "run", "suite.yaml", "--out", "run", "--json", code=1).json
    planted = {("ar", "json_valid"), ("de", "register"), ("zh-Hans", "script"), ("th", "length")}
    assert decisions(report, "fail") == planted
    assert {
        (s["locale"], s["dimension"]): s["failed_here_only"] for s in report["slices"] if s["failed_here_only"]
    } == (dict.fromkeys(planted, 50))
    assert {locale for locale, _ in decisions(report, "review")} == {"hi"}
    assert "hi" not in {locale for locale, _ in decisions(report, "pass")}
    assert [(each["locale"], each["failed"]) for each in report["usage"] if each["failed"]] == [("hi", 100)]
    assert {(e["target"]["locale"], e["dimension"]) for e in report["examples"]} == planted
    assert [each["decision"] for each in report["slices"][:5]] == ["fail"] * 4 + ["review"]
    junit = ElementTree.parse(tmp_path / "run" / "junit.xml")
    failed = {(c.get("classname"), c.get("name")) for c in junit.iterfind(".//testcase/failure[@type='fail']/..")}
    assert failed == {(f"parity.{locale}", name) for locale, name in planted}
    assert "hi failed on 100 of 100" in junit.find(".//error").text


@pytest.mark.lengthy
def test_a_locale_that_only_errs_is_incomplete_and_the_same_command_finishes_it(cli, write):
    write("items.jsonl", items(["en", "hi"]))
    with serving(faulty) as server:
        settings = suite(server)
        settings["model"]["revision"] = "1"  # only a known build's replies are reused
        write("suite.yaml", settings)
        first = cli("parity", "run", "suite.yaml", "--out", "run", code=4)
        assert "hi failed on 100 of 100 requests" in first.stdout
        cli("parity", "report", "run", code=4)
        server.answer, server.requests[:] = sound, []
        report = cli("parity", "run", "suite.yaml", "--out", "run", "--json").json
        assert {body["locale"] for body in server.requests} == {"hi"}
    assert (report["decision"], report["run"]["reused"], report["run"]["served_by"]) == ("pass", 100, ["shop-7"])
    assert report["run"]["id"] in first.stdout
    assert report["usage"][1]["cost"] == pytest.approx(100 * (100 * 1 + 20 * 5) / 1e6)


@pytest.mark.parametrize(("revision", "decision", "reused"), [(None, "fail", 0), ("build-1", "pass", 200)])
@pytest.mark.lengthy
def test_a_finished_run_says_nothing_of_the_gateway_as_it_is_now(run, revision, decision, reused):
    with serving(sound) as server:
        model = suite(server)["model"] | {"revision": revision}
        assert run(server, model=model)["decision"] == "pass"
        server.answer = faulty
        again = run(server, model=model)
    assert (again["decision"], again["run"]["reused"]) == (decision, reused)


def test_a_gateway_that_names_its_text_otherwise_is_told_so(run):
    with serving(lambda _: {"reply": "Hello"}) as server:
        assert "it has no `text`" in " ".join(run(server, cases=1)["reasons"])


def test_when_every_request_fails_the_cause_comes_first_and_once(cli, write):
    write("items.jsonl", items(["en", "de"], cases=2))
    with serving(lambda _: (404, b"Not found")) as server:
        write("suite.yaml", suite(server))
        done = cli("parity", "run", "suite.yaml", "--out", "run", "--model", "m", "--base-url", server.root, code=4)
    assert done.stdout.splitlines()[1].startswith("en, de failed on 8 of 8 requests")
    assert done.stdout.count("usually ends in /v1") == 1
    assert "nothing was measured" not in done.stdout and "saved" not in done.stderr


def test_a_gateway_gets_each_prompt_as_written_in_the_manifests_interleaved_order(write, tmp_path):
    prompts = {"en": " Cafe\u0301  {x}\n", "de": "Ｃafé\t", "ja": "\u200fか\u3099"}
    write("items.jsonl", [json.dumps({"id": n, "byLanguage": prompts, "nativeFor": ["de"]}) for n in range(8)])

    def order(out, seed):
        with serving(lambda _: {"text": "1"}) as server:
            settings = suite(server, seed=seed, repeats=2)
            settings["model"]["concurrency"] = 1
            babelgap.run_parity(write("suite.yaml", settings), out=tmp_path / out)
        planned = json.loads((tmp_path / out / "manifest.json").read_text())["plan"]["order"]
        assert server.requests == [{"prompt": prompts[locale], "locale": locale} for _, locale, _, _ in planned]
        return planned

    first = order("a", 1)
    assert first == order("b", 1) != order("c", 2)
    assert all({row[1] for row in first[start : start + 3]} == set(prompts) for start in range(0, 48, 3))


def test_a_policy_changed_after_the_replies_is_marked_everywhere(run, cli, tmp_path):
    with serving(sound) as server:
        model = suite(server)["model"] | {"revision": "build-1"}
        declared = run(server, cases=20, model=model)
        assert (declared["decision"], declared["policy"]["overridden"]) == ("review", False)
        assert not babelgap.parity_report(tmp_path / "run", reference="en", max_gap=0.08)["policy"]["overridden"]
        shown = cli("parity", "report", "run", "--max-gap", 0.5, "--out", "loose")
        again = run(server, cases=20, model=model, policy={"max_gap": 0.5})
    for text in (
        shown.stdout,
        *((tmp_path / "loose" / n).read_text() for n in ("report.md", "junit.xml", "scorecard.html")),
    ):
        assert "POLICY OVERRIDDEN" in text
    assert again["decision"] == "pass"
    assert (again["policy"]["overridden"], again["policy"]["declared"]) == (True, declared["policy"]["hash"])


@pytest.mark.lengthy
def test_reviews_settle_only_the_evidence_that_was_reviewed(run, cli, write, tmp_path):
    with serving(sound) as server:
        run(server, cases=20)
        cli("parity", "sheet", "run", "--out", "sheet.csv")
        cli("parity", "sheet", "run", "--out", "sheet.csv", code=2)
        sheet = (tmp_path / "sheet.csv").read_text()
        write("sheet.csv", sheet.replace('"","","","e-', '"Pass","QA","read all","e-'))
        report = cli("parity", "import", "run", "sheet.csv", "--json").json
        assert (report["decision"], report["machine_decision"]) == ("pass", "review")
        assert report["slices"][0]["review"] == {"decision": "pass", "reviewer": "QA", "note": "read all"}
        assert run(server, cases=20)["decision"] == "pass"
        assert run(server, cases=21)["decision"] == "review"
    assert "changed since" in cli("parity", "import", "run", "sheet.csv", code=2).stderr
    assert len(lines(tmp_path / "run" / "reviews.jsonl")) == len(rows(tmp_path / "sheet.csv"))


def test_a_failure_cannot_be_reviewed_away(run, write, tmp_path):
    with serving(faulty) as server:
        run(server)
    with pytest.raises(InputError, match="line 2: this is a fail"):
        sheet = write("sheet.csv", "locale;dimension;decision;reviewer\nde;register;pass;QA\n")
        babelgap.import_parity_sheet(tmp_path / "run", sheet=sheet)


def test_a_baseline_shows_a_drop_that_all_locales_share(run, tmp_path):
    def worse(body):
        return sound(body) | ({"text": '{"orderId": "?"}'} if re.fullmatch(r"json 1?\d", body["prompt"]) else {})

    with serving(sound) as server:
        run(server, out="before")
        server.answer = worse
        report = run(server, options={"baseline": tmp_path / "before"})
    assert decisions(report, "fail") == set()
    assert decisions(report, "fail", "regressions") == {("en", "json_values"), ("de", "json_values")}
    assert (report["decision"], report["regressions"][0]["gap"]) == ("fail", 0.4)
    assert babelgap.parity_report(tmp_path / "run")["regressions"] == report["regressions"]


def test_variants_are_held_against_the_prompt_as_written(write, tmp_path):
    prompts = {"en": "cancel A-104", "fr": "annulez déjà A-104", "ar": "الغ الطلب A-104"}
    write("items.jsonl", [json.dumps({"id": n, "byLanguage": prompts, "expected": "A-104"}) for n in range(12)])

    def brittle(body):
        return {"text": "401-A" if re.search("[\u0301\u2066]", body["prompt"]) else "A-104"}

    with serving(brittle) as server:
        settings = suite(server, variants=["nfc", "nfd", "whitespace", "rtl_ids"])
        report = babelgap.run_parity(write("suite.yaml", settings), out=tmp_path / "run")
    assert decisions(report, "fail") == {("fr", "variant_nfd"), ("ar", "variant_rtl_ids")}
    assert ("en", "variant_whitespace") in decisions(report, "review")
    assert report["examples"][0]["control"]["text"] == "A-104"


def test_checks_of_ones_own(cli, write):
    write("items.jsonl", items(["en", "de"], 12))
    write(
        "mine.py",
        "def no_umlaut(answer):\n return 'ü' not in answer['text'] if answer['family'] == 'prose' else NotImplemented",
    )
    with serving(sound) as server:
        write("suite.yaml", suite(server, checks={"thanks": {"required": "thank you", "families": "prose"}}))
        report = cli(
            "parity", "run", "suite.yaml", "--out", "run", "--check", "mine.py:no_umlaut", "--json", code=1
        ).json
    assert decisions(report, "fail") == {("de", "no_umlaut"), ("de", "thanks")}
    assert [each["n"] for each in report["slices"][:2]] == [12, 12]


def test_redaction_reaches_every_report(run, tmp_path):
    def leaky(body):
        return sound(body) | ({"text": INFORMAL.format(n="pin 4711")} if body["locale"] == "de" else {})

    def reports(out):
        return "".join(
            (tmp_path / out / n).read_text() for n in ("report.json", "report.md", "junit.xml", "scorecard.html")
        )

    with serving(leaky) as server:
        run(server, cases=3, redact=[r"/pin \d+/"])
        run(server, cases=3, out="all", options={"redact": True})
    assert "pin 4711" not in reports("run") and "deine Nachricht" in reports("run")
    assert "deine" not in reports("all") and "prose 1" not in reports("all")


@pytest.mark.lengthy
def test_a_runs_answers_and_the_articles_results_can_be_checked_again(run, cli, write, tmp_path):
    with serving(faulty) as server:
        first = run(server, locales=("en", "de", "hi"), cases=12)
    again = cli(
        "parity", "run", "suite.yaml", "--recorded", "run/answers.jsonl", "--out", "again", "--json", code=1
    ).json
    assert again["slices"] == first["slices"]
    item = {"caseId": "c", "family": "x", "prompt": "p", "expected": {"a": 1}}
    write("bare.jsonl", [json.dumps(item | {"locale": locale}) for locale in ("en-US", "es-MX")])
    answers = {"en-US": '{"a": 1}', "es-MX": '{"á": 1}'}
    write(
        "results.jsonl",
        [json.dumps(item | {"locale": k, "output": {"text": v}, "latencyMs": 9}) for k, v in answers.items()],
    )
    options = ("--reference", "en", "--recorded", "results.jsonl", "--out", "bare", "--json")
    report = cli("parity", "run", "bare.jsonl", *options, code=3).json
    assert [each["dimension"] for each in report["slices"] if each["failed_here_only"]] == ["json_schema"]


def test_an_endpoint_gets_system_prompts_tools_and_schemas(write, tmp_path):
    call = {"name": "track", "arguments": {"id": "A-1"}}
    write("items.jsonl", [json.dumps({"id": "c", "byLanguage": {"en": "where", "de-AT": "wo"}, "tool": call})])

    def answer(body):
        key = "id" if body["messages"][0]["content"] == "Be brief." else "nummer"
        return completion(None, tool_calls=[{"function": {"name": "track", "arguments": json.dumps({key: "A-1"})}}])

    with serving(answer) as server:
        settings = suite(server, system={"default": "Be brief.", "de": "Kurz."}, tools=[{"name": "track"}])
        settings["model"] = {"model": "m", "base_url": server.url}
        report = babelgap.run_parity(write("suite.yaml", settings), out=tmp_path / "run")
    assert server.requests[0]["tools"][0]["function"]["name"] == "track"
    assert [(e["dimension"], e["reason"]) for e in report["examples"]] == [("tool_arguments", "$.id is missing")]


def test_a_refused_key_leaves_no_earlier_pass_behind(run, tmp_path):
    with serving(sound) as server:
        assert run(server)["decision"] == "pass"
        server.answer = lambda _: (401, {})
        assert not run(server, cases=51)["complete"]
    assert json.loads((tmp_path / "run" / "report.json").read_text())["decision"] == "review"


@needs_data
@pytest.mark.slow
def test_low_scores_in_every_language_are_no_success(cli, write, tmp_path):
    cases = [
        json.dumps({"caseId": number, "locale": locale, "prompt": prompt, "expected": answer})
        for locale in ("en", "de", "ja", "th")
        for number, line in enumerate(lines(DATA / "mgsm" / "mgsm" / f"mgsm_{locale}.tsv")[:30])
        for prompt, answer in [line.rsplit("\t", 1)]
    ]
    write("mgsm.jsonl", cases)
    options = ("--reference", "en", "--model", "HuggingFaceTB/SmolLM2-135M-Instruct", "--max-tokens", 256)
    report = cli("parity", "run", "mgsm.jsonl", *options, "--out", "run", "--json", code=1).json
    answers = [each for each in report["slices"] if each["dimension"] == "answer"]
    assert len(answers) == 3 and all(each["decision"] != "pass" for each in answers)
    assert next(each["score"] for each in report["controls"] if each["dimension"] == "answer") < 0.5
    assert "Gate: FAIL" in (tmp_path / "run" / "scorecard.html").read_text()


@pytest.mark.parametrize("marks", ["[THINK]{}[/THINK]", "<think>{}</think>", "analysis{}assistantfinal"])
@pytest.mark.lengthy
def test_reasoning_is_no_part_of_an_answer(run, marks):
    def answer(body):
        return sound(body) | {
            "text": marks.format("Let me think about what the user wants. " * 9) + sound(body)["text"]
        }

    with serving(answer) as server:
        assert not decisions(run(server), "fail") | decisions(run(server), "review")
