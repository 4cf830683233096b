import json

import numpy as np
import pytest
from scipy.stats import beta

import babelgap
from babelgap import InputError
from babelgap.parity.gate.decision import decide
from babelgap.parity.gate.evidence import GateEvidence
from babelgap.parity.gate.policy import Policy
from babelgap.parity.gate.scores import CaseScore


def scores(dimension="correct", **locales):
    return [
        json.dumps({"caseId": f"c{number}", "locale": locale, "dimension": dimension, "score": score})
        for locale, values in locales.items()
        for number, score in enumerate(values)
    ]


@pytest.fixture
def gate(write):
    def report(rows, **policy):
        return babelgap.parity_report(write("s.jsonl", rows), policy=write("p.yaml", {"reference": "en"} | policy))

    return report


@pytest.mark.parametrize(
    ("target", "decision", "code"),
    [([1] * 100, "pass", 0), ([0] * 8 + [1] * 92, "review", 3), ([0, 1] * 50, "fail", 1)],
)
def test_the_command_lines_contract(cli, write, target, decision, code):
    write("s.jsonl", scores(**{"en-US": [1] * 100, "de": target}))
    report = cli("parity", "report", "s.jsonl", "--reference", "en", "--max-gap", 0.08, "--json", code=code).json
    (found,) = report["slices"]
    assert (report["decision"], found["decision"], found["locale"], found["n"]) == (decision, decision, "de", 100)
    assert (found["reference"], found["target"]) == (1, pytest.approx(np.mean(target)))
    assert found["ci"][0] < found["gap"] == pytest.approx(1 - np.mean(target))
    misses = target.count(0)
    assert found["ci"][1] == pytest.approx(beta.ppf(0.975, misses + 1, 100 - misses), abs=0.003)  # Clopper and Pearson


def test_few_cases_that_all_agree_say_how_many_more_would_pass(gate):
    (found,) = gate(scores(en=[1] * 5, de=[1] * 5))["slices"]
    assert found["decision"] == "review"
    assert found["more_cases"] + 5 in (44, 45, 46)  # 1 - 0.025 ** (1 / 45) is just under 0.08
    enough = [1] * (5 + found["more_cases"])
    assert gate(scores(en=enough, de=enough))["decision"] == "pass"


def test_repeats_are_one_case(gate):
    (found,) = gate(scores(en=[1] * 5, de=[1] * 5) * 39 + scores(de=[0]))["slices"]
    assert (found["n"], found["decision"], found["gap"]) == (5, "review", pytest.approx(1 / 40 / 5))


def test_the_gap_is_signed_and_a_lead_passes(gate):
    (found,) = gate(scores(en=[0] * 20 + [1] * 80, de=[1] * 100))["slices"]
    assert (found["gap"], found["decision"]) == (-0.2, "pass")


def test_failing_everywhere_is_listed_first_and_said_in_the_summary(cli, write):
    write("s.jsonl", scores("answer", en=[1] * 20, de=[1] * 20) + scores("sums", en=[0] * 20, de=[0] * 20))
    command = ("parity", "report", "s.jsonl", "--reference", "en")
    assert [each["dimension"] for each in cli(*command, "--json", code=3).json["slices"]] == ["sums", "answer"]
    assert "failed the check sums: it scores only 0%" in cli(*command, code=3).stdout


def test_equally_low_scores_are_no_success(gate):
    low = scores(en=[0, 0, 1] * 40, de=[0, 0, 1] * 40)
    assert [gate(low, **policy)["decision"] for policy in ({}, {"floor": 0.3}, {"floor": 0.4})] == [
        "review",
        "pass",
        "fail",
    ]


def test_what_was_not_measured_never_passes(gate):
    good = scores(en=[1] * 200, de=[1] * 200)
    (found,) = gate(scores(en=[1] * 200, de=[1, None] * 100))["slices"]
    assert (found["n"], found["unscored"], found["target"], found["decision"]) == (100, 100, 1, "review")
    assert gate(scores(en=[1] * 200, de=[1] * 100))["slices"][0]["reasons"] == [
        "100 of the control's cases are missing"
    ]
    nothing = gate(good + scores(hi=[None] * 200))["slices"][0]
    assert (nothing["locale"], nothing["n"], nothing["gap"], nothing["decision"]) == ("hi", 0, None, "review")
    assert gate(good + scores("safety", en=[1] * 200))["decision"] == "review"
    assert gate(good, dimensions={"corect": {"floor": 0.9}})["decision"] == "review"
    assert gate(scores(en=[1] * 200))["decision"] == "review"


@pytest.mark.parametrize(("floor", "shown"), [(0.9, "0.889"), (0.889, "0.888")])
def test_a_score_under_its_floor_is_never_rounded_up_to_it(gate, floor, shown):
    report = gate(scores(en=[1] * 9, de=[0] + [1] * 8), floor=floor)
    assert f"the score of {shown} is under the floor of {floor}" in json.dumps(report)


def test_limits_floors_and_critical_checks_are_per_dimension(gate):
    rows = scores("safety", en=[1] * 200, de=[0] + [1] * 199) + scores("style", en=[1] * 200, de=[0.8] * 200)

    def decided(**dimensions):
        return {each["dimension"]: each["decision"] for each in gate(rows, dimensions=dimensions)["slices"]}

    assert decided() == {"safety": "pass", "style": "fail"}
    assert decided(safety={"critical": True}, style={"max_gap": 0.3}) == {"safety": "fail", "style": "pass"}
    assert decided(safety={"floor": 0.995})["safety"] == "pass"
    assert decided(safety={"floor": 0.996})["safety"] == "fail"
    assert gate(rows, dimensions={"style": {"gated": False}})["decision"] == "pass"
    assert (
        gate(scores(en=[0] + [1] * 99, de=[1] * 100), dimensions={"correct": {"critical": True}})["decision"] == "fail"
    )


def test_a_failing_part_cannot_hide_in_its_locale(gate):
    rows = [json.loads(row) for row in scores(en=[1] * 400, de=[0] * 10 + [1] * 390)]
    report = gate([json.dumps(row | {"origin": "native" if len(row["caseId"]) == 2 else "translated"}) for row in rows])
    assert [(part["value"], part["gap"]) for part in report["breakdown"]] == [("native", 1), ("translated", 0)]
    assert (report["decision"], report["slices"][0]["reasons"]) == ("review", ["fails on its origin native"])


def test_a_spreadsheet_of_scores_gives_the_same(gate, write):
    table = "Scores\r\n\r\nCase ID;Language;Check;Score\r\n"
    table += "c0;EN;correct;1\r\nc1;en;Correct;1\r\nc0;de;correct;0,5\r\nc1;de;correct;\r\n"
    found = babelgap.parity_report(write("s.csv", table.encode("utf-16")), reference="en")
    assert found["slices"] == gate(scores(en=[1, 1], de=[0.5, None]))["slices"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (scores(en=[1], de=[80]), "line 2: the score is 80"),
        (scores(en=[1], de=[float("nan")]), "line 2: the score is nan"),
        (['{"caseId": "a", "locale": "en", "dimension": "x"}'], "line 1: no score"),
        (scores(**{"en-US": [1], "en-GB": [1]}), "could mean en-GB or en-US"),
        (scores(de=[1]), "en is not among the locales"),
        ([], "holds no scores"),
    ],
)
def test_bad_scores_are_refused(gate, rows, message):
    with pytest.raises(InputError, match=message):
        gate(rows)


def outcomes(cases, worse, better, trials=1000):
    """The share of each decision when the target alone fails `worse` of the cases, and the reference alone `better`."""
    found, decided = [], {}
    for counts in map(
        tuple, np.random.default_rng(cases).multinomial(cases, [worse, better, 1 - worse - better], trials)
    ):
        if counts not in decided:
            pairs = [(1, 0)] * counts[0] + [(0, 1)] * counts[1] + [(1, 1)] * counts[2]
            rows = [
                CaseScore(str(n), locale, "x", s)
                for n, p in enumerate(pairs)
                for locale, s in zip(("en", "de"), p, strict=True)
            ]
            decided[counts] = decide(GateEvidence(rows), Policy(reference="en"))["decision"]
        found.append(decided[counts])
    return {name: found.count(name) / trials for name in ("pass", "review", "fail")}


@pytest.mark.parametrize("cases", [20, 50, 200])
@pytest.mark.parametrize("noise", [0, 0.025, pytest.param(0.15, marks=pytest.mark.slow)])
@pytest.mark.lengthy
def test_error_rates_in_simulation(cases, noise):
    assert outcomes(cases, 0.15 + noise, noise)["pass"] <= 0.05
    assert outcomes(cases, noise, noise)["fail"] <= 0.02


def test_equal_locales_pass_with_two_hundred_cases():
    assert outcomes(200, 0.025, 0.025)["pass"] >= 0.9
