"""Whole sweeps and parity runs on mocks that answer as today's hosted models do, and again in other words."""

import csv
import json
import random
import threading

import pytest

import babelgap
from babelgap import InputError, WorkError
from babelgap.engines.remote.endpoint import EndpointEngine
from babelgap.engines.remote.service_languages import service_code
from babelgap.engines.settings import EndpointSettings, ServiceSettings
from babelgap.languages import language
from tests.engines.generating import replies, requests_for
from tests.fake_endpoint import asked_text, completion, serving

THOUGHT = 600  # tokens
SIGNATURE = {"google": {"thought_signature": "c2VhbGVk"}}
FLAGGED = "Nummer 7."


class Hosted:
    """A model with some quirks, which logs the tokens that it bills."""

    def __init__(self, quirks, plainly):
        self.quirks = quirks
        self.plainly = plainly
        self.billed = []
        self.lock = threading.Lock()

    def refusal(self, words, status=400):
        return status, {"error": {"message": words if self.plainly else f"Not possible ({random.random()})."}}

    def __call__(self, body):
        turns = body["messages"]
        calls = [call for turn in turns for call in turn.get("tool_calls", ())]
        faults = {
            "temperature": ("temperature" in body, "`temperature` is deprecated for this model"),
            "always thinks": ("thinking" in body or "reasoning" in body, "Reasoning is mandatory for this endpoint"),
            "cap": ("max_tokens" in body, "Use 'max_completion_tokens' instead"),
            "tools": ("tools" in body and body.get("reasoning_effort") != "none", "Tools need reasoning_effort none"),
            "signature": (any(call.get("extra_content") != SIGNATURE for call in calls), "Missing thought_signature"),
        }
        for quirk, (is_at_fault, words) in faults.items():
            if quirk in self.quirks and is_at_fault:
                return self.refusal(words)
        if "filter" in self.quirks and FLAGGED in turns[-1]["content"]:
            return self.refusal("Your input was flagged by moderation", 403)
        return self.answer(body)

    def answer(self, body):
        last = body["messages"][-1]
        if last["role"] == "tool":
            assert last["tool_call_id"] == body["messages"][-2]["tool_calls"][0]["id"]
            answer = completion("2")
        elif "tools" in body:
            call = {"id": f"id{random.random()}", "function": {"name": "track", "arguments": "{}"}}
            answer = completion(None, "tool_calls", tool_calls=[call | {"extra_content": SIGNATURE}])
        else:
            answer = completion(asked_text(body).replace("Das ist der Satz Nummer", "This is sentence number"))
        written = 9
        if "always thinks" in self.quirks:
            cap = body.get("max_tokens") or body["max_completion_tokens"]
            written = min(cap, THOUGHT + written)
            if cap < THOUGHT:
                answer = completion("This" if self.plainly else None, "length")
        answer["usage"] = {"prompt_tokens": len(json.dumps(body["messages"])), "completion_tokens": written}
        with self.lock:
            self.billed.append(answer["usage"])
        return answer


SERVICES = {
    "anthropic": ({"temperature", "always thinks"}, ["without temperature", "without thinking", "tokens to think"]),
    "openai": ({"temperature", "tools"}, ["without temperature"]),
    "gemini": ({"signature"}, []),
    "openrouter": ({"filter", "always thinks"}, ["without reasoning", "tokens to think"]),
    "generic": ({"cap", "temperature", "tools"}, ["without temperature"]),
}
each_service = pytest.mark.parametrize("profile", SERVICES)
in_both_wordings = pytest.mark.parametrize("plainly", [True, False])


def model_at(server, profile):
    entry = {"model": "m", "profile": profile, "base_url": server.url, "price": {"input": 3, "output": 15}}
    return entry | ({"thinking": False} if "always thinks" in SERVICES[profile][0] else {})


def bill_of(hosted):
    return sum(3 * usage["prompt_tokens"] + 15 * usage["completion_tokens"] for usage in hosted.billed) / 1e6


def sweep_of(write, model):
    write("de.txt", [f"Das ist der Satz Nummer {number}." for number in range(30)])
    write("en.txt", [f"This is sentence number {number}." for number in range(30)])
    corpus = {"files": {"de": "de.txt", "en": "en.txt"}}
    return write("sweep.yaml", {"pairs": ["de-en"], "corpora": [corpus], "models": [model], "metrics": ["chrf"]})


@pytest.mark.lengthy
@each_service
@in_both_wordings
def test_a_sweep_is_complete_and_costs_what_the_server_billed(write, tmp_path, profile, plainly):
    quirks, notes = SERVICES[profile]
    hosted = Hosted(quirks, plainly)
    with serving(hosted) as server:
        report = babelgap.run(sweep_of(write, model_at(server, profile)), out=tmp_path / "run")
    (cell,) = report["cells"]
    blocked = int("filter" in quirks)
    assert (report["failures"], cell["problems"]["blocked"], cell["problems"]["cut_off"]) == ([], blocked, 0)
    assert cell["scores"]["chrf"]["value"] > 97 if blocked else cell["scores"]["chrf"]["value"] == 100
    signature = cell["scores"]["chrf"]["signature"]
    assert all(note in signature for note in notes)
    assert ("without" in signature) == bool(notes)
    assert cell["usage"]["cost"] == pytest.approx(bill_of(hosted))
    (row,) = csv.DictReader((tmp_path / "run" / "leaderboard.csv").read_text("utf-8-sig").splitlines())
    assert float(row["cost"]) == pytest.approx(bill_of(hosted))
    for name in ("leaderboard.md", "leaderboard.tex"):
        board = (tmp_path / "run" / "site" / name).read_text()
        assert all(heading in board for heading in ("Cost", "Tokens in / out", "Latency"))


@each_service
@in_both_wordings
def test_a_parity_run_with_tools_is_complete(write, tmp_path, profile, plainly):
    turns = [{"toolResult": {"days": 2}, "expected": 2}]
    items = [
        {
            "caseId": f"track-{number}",
            "locale": locale,
            "prompt": f"{word} A-{number}?",
            "tool": "track",
            "turns": turns,
        }
        for number in range(3)
        for locale, word in (("en", "Where is"), ("de", "Wo ist"))
    ]
    write("items.jsonl", list(map(json.dumps, items)))
    hosted = Hosted(SERVICES[profile][0], plainly)
    with serving(hosted) as server:
        suite = {"items": "items.jsonl", "reference": "en", "classifier": False, "tools": [{"name": "track"}]}
        report = babelgap.run_parity(
            write("suite.yaml", suite | {"model": model_at(server, profile)}), out=tmp_path / "run"
        )
    assert [(usage["requests"], usage["failed"], usage["cut_off"]) for usage in report["usage"]] == [(6, 0, 0)] * 2
    assert not report["examples"]
    assert "several models" not in json.dumps(report)
    assert sum(usage["cost"] for usage in report["usage"]) == pytest.approx(bill_of(hosted))


def engine_at(server):
    return EndpointEngine(EndpointSettings(model="m", base_url=server.url, concurrency=1))


def test_a_key_that_is_revoked_midway_blocks_no_segment():
    with serving(lambda body: completion("Ja") if len(server.requests) == 1 else (403, b"flagged")) as server:
        with pytest.raises(WorkError, match="Check the address, model and key"):
            replies(engine_at(server), requests_for(["Yes", "No"]))
        assert len(server.requests) == 3


def test_one_passing_refusal_costs_no_setting():
    with serving(lambda body: (400, b"Oops") if len(server.requests) == 1 else completion("Ja")) as server:
        found = replies(engine_at(server), requests_for(["Yes", "No"]))
    assert [reply.served_by for reply in found] == ["served-1"] * 2


def test_a_server_that_refuses_everything_is_not_searched_for_ever():
    with serving(lambda body: (400, b"Oops")) as server:
        found = replies(engine_at(server), requests_for(["Yes"] * 10))
    assert [failure.cause for failure in found] == ["HTTP 400: Oops"] * 10
    assert len(server.requests) == 10 + 2 * 4


def test_the_dry_run_estimates_the_bill(write, tmp_path):
    models = [
        {"name": "llm", "model": "m", "base_url": "http://127.0.0.1:1/v1", "price": {"input": 1e6, "output": 0}},
        {"engine": "deepl", "base_url": "http://127.0.0.1:1", "price": {"characters": 2e6}},
    ]
    llm, deepl = (babelgap.plan(sweep_of(write, model))["costs"][0] for model in models)
    characters = len((tmp_path / "de.txt").read_text()) - 30
    assert (deepl["characters"], deepl["cost"]) == (characters, 2 * characters)
    assert llm["cost"] == llm["input_tokens"] > characters / 4


@pytest.mark.parametrize(
    ("engine", "tag", "code"),
    [
        ("deepl", "fil", "tl"),
        ("deepl", "kmr", "kmr"),
        ("deepl", "prs", "prs"),
        ("deepl", "zh_TW", "zh-Hant"),
        ("deepl", "de_AT", "de"),
        ("deepl", "sr_Latn", None),
        ("deepl", "arz", None),
        ("azure-translator", "fa_AF", "prs"),
        ("azure-translator", "sr_Latn", "sr-Latn"),
        ("google-translate", "prs", None),
        ("google-translate", "no", "no"),
    ],
)
def test_a_service_gets_its_own_code_and_never_a_neighbours(engine, tag, code):
    settings = ServiceSettings(engine=engine)
    if code:
        assert service_code(settings, language(tag)) == code
    else:
        with pytest.raises(InputError, match="does not have"):
            service_code(settings, language(tag))
        assert service_code(settings.changed(codes={tag: "new"}), language(tag)) == "new"


def test_the_dry_run_refuses_a_language_that_a_service_lacks(write):
    write("en.txt", ["Good day."])
    write("sr.txt", ["Dobar dan."])
    corpus = {"files": {"en": "en.txt", "sr_Latn": "sr.txt"}}
    config = write("sweep.yaml", {"pairs": ["en-sr_Latn"], "corpora": [corpus], "models": [{"engine": "deepl"}]})
    with pytest.raises(InputError, match="deepl does not have Serbian"):
        babelgap.plan(config)
