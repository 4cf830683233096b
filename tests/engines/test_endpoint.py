import random
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from babelgap import InputError, WorkError
from babelgap.engines.base import Failure
from babelgap.engines.embedders import EndpointEmbedder
from babelgap.engines.remote import http
from babelgap.engines.remote.endpoint import EndpointEngine
from babelgap.engines.settings import EndpointSettings
from babelgap.records import MAX_REPLY_CHARACTERS, ToolCall
from tests.engines.generating import SMOL, PlainGenerate, replies, requests_for, texts
from tests.fake_endpoint import asked_text, completion, cut_short, serving, shout


def engine(server, **settings):
    return EndpointEngine(EndpointSettings(model="m", base_url=server.url, **settings))


def one_reply(answer, request=None, **settings):
    with serving(lambda body: answer) as server:
        return replies(engine(server, **settings), [request or requests_for(["Hi."])[0]])[0], server


@pytest.mark.servers
def test_a_real_server_gives_what_the_model_gives(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [
        Path(sys.executable).with_name("transformers"),
        "serve",
        SMOL,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    with (tmp_path / "log").open("w") as log:
        server = subprocess.Popen([*command, "--device", "cpu", "--dtype", "float32"], stdout=log, stderr=log)
    try:
        requests = requests_for(["Guten Morgen.", "Die Katze schläft."], pair="de-en", max_tokens=12)
        expected = PlainGenerate(SMOL).texts(requests, batch_size=1)
        # Its retries wait for the server to start.
        found = replies(
            EndpointEngine(EndpointSettings(model=SMOL, base_url=f"http://127.0.0.1:{port}/v1", retries=10)), requests
        )
    finally:
        server.kill()
        server.wait()
    assert [getattr(reply, "text", reply) for reply in found] == expected, (tmp_path / "log").read_text()
    assert SMOL in found[0].served_by
    assert found[0].output_tokens > 0


@pytest.mark.lengthy
def test_2000_segments_arrive_once_each_through_a_faulty_server():
    chance, served = random.Random(0), Counter()
    faults = [
        (429, b"slow down"),
        (500, b"oops"),
        cut_short,
        (200, b"<html>"),
        (200, {"choices": []}),
        completion(None),
    ]

    def answer(body):
        if chance.random() < 0.2:
            return chance.choice(faults)
        served[asked_text(body)] += 1
        return shout(body)

    sources = [f"sentence {number}" for number in range(2000)]
    with serving(answer) as server:
        found = texts(engine(server, concurrency=32), requests_for(sources))
    assert found == [f"{source.upper()} TRANSLATED" for source in sources]
    assert set(served.values()) == {1}
    assert len(server.requests) > 2300


def test_concurrency_is_reached_and_never_passed():
    together, inside, peak = threading.Barrier(4, timeout=20), set(), []

    def answer(body):
        inside.add(asked_text(body))
        peak.append(len(inside))
        together.wait()
        inside.remove(asked_text(body))
        return shout(body)

    with serving(answer) as server:
        texts(engine(server, concurrency=4), requests_for(list("abcdefghijkl")))
    assert max(peak) == 4


@pytest.mark.parametrize(
    "refusal",
    [
        (429, b"", {"Retry-After": "0.7"}),
        (503, b"", {"retry-after-ms": "700"}),
        (429, [{"error": {"details": [{"retryDelay": "0.7s"}]}}]),
    ],
)
def test_the_servers_delay_is_honoured(refusal):
    times = []
    with serving(
        lambda body: times.append(time.monotonic()) or (refusal if len(times) == 1 else shout(body))
    ) as server:
        assert texts(engine(server), requests_for(["a"])) == ["A TRANSLATED"]
    assert times[1] - times[0] >= 0.7


def test_the_rate_limit_spaces_requests():
    with serving() as server:
        started = time.monotonic()
        texts(engine(server, requests_per_minute=600), requests_for(list("abcdef")))
    assert time.monotonic() - started >= 0.5


def drip(handler):
    handler.reply(200, b"", {"Content-Length": 10_000})
    for _ in range(200):
        handler.wfile.write(b" ")
        time.sleep(0.05)


@pytest.mark.parametrize("answer", [lambda handler: time.sleep(3), drip])
def test_a_server_that_hangs_or_drips_is_a_failure_and_not_a_translation(answer):
    reply, server = one_reply(answer, timeout=0.3, retries=1)
    assert isinstance(reply, Failure)
    assert "Timeout" in reply.cause
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("answer", "text", "finish"),
    [
        (completion(""), "", "stop"),
        (completion("Hal", "length"), "Hal", "length"),
        (completion(None, "length"), "", "length"),
        (completion(None, refusal="I can't."), "I can't.", "stop"),
        (completion("a\ud800"), "a?", "stop"),
        ({"choices": [{"finish_reason": "content_filter: SAFETY"}]}, None, "blocked"),
        ((400, {"error": {"code": "content_filter"}}), None, "blocked"),
        ((400, {"error": {"code": "context_length_exceeded"}}), None, "too_long"),
    ],
    ids=range(8),
)
def test_each_way_of_ending_is_recorded(answer, text, finish):
    reply, server = one_reply(answer)
    ran_out_thinking = (text, finish) == ("", "length")
    assert (reply.text, reply.finish, len(server.requests)) == (text, finish, 2 if ran_out_thinking else 1)


def test_tools_schemas_and_what_the_server_reports():
    tool, schema = {"name": "book", "parameters": {"type": "object"}}, {"type": "object"}
    answer = completion(None, "tool_calls", tool_calls=[{"function": {"name": "book", "arguments": "{oops"}}])
    reply, server = one_reply(answer, replace(requests_for(["Hi."])[0], tools=[tool], json_schema=schema))
    assert reply.tool_calls == (ToolCall("book", "{oops"),)
    assert (reply.served_by, reply.input_tokens, reply.output_tokens, reply.seconds > 0) == ("served-1", 7, 3, True)
    assert server.requests[0]["tools"] == [{"type": "function", "function": tool}]
    assert server.requests[0]["response_format"]["json_schema"]["schema"] == schema


@pytest.mark.parametrize(
    ("settings", "sent", "left_out"),
    [
        ({"profile": "openai"}, {"max_completion_tokens", "seed"}, {"max_tokens"}),
        ({"profile": "openai", "reasoning": True}, {"max_completion_tokens"}, {"temperature", "top_p"}),
        ({"profile": "gemini"}, {"temperature", "reasoning_effort"}, {"seed", "top_k"}),
        ({"profile": "vllm"}, {"repetition_penalty", "chat_template_kwargs"}, {"reasoning_effort"}),
        ({"profile": "ollama"}, {"max_tokens", "temperature"}, {"max_completion_tokens"}),
    ],
)
def test_profiles_send_what_their_server_takes(settings, sent, left_out):
    _, server = one_reply(completion("x"), requests_for(["Hi."], temperature=0.1, thinking=False)[0], **settings)
    assert sent <= set(server.requests[0])
    assert left_out.isdisjoint(server.requests[0])


def test_a_services_key_is_not_sent_to_another_address(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-openai-only")
    assert "Authorization" not in one_reply(completion("x"), profile="openai")[1].headers[0]
    monkeypatch.delenv("OPENAI_API_KEY")
    with pytest.raises(InputError, match="OPENAI_API_KEY"):
        EndpointEngine(EndpointSettings(model="m", profile="openai"))


def test_a_redirect_is_not_followed():
    with serving() as elsewhere, pytest.raises(WorkError, match="HTTP 307"):
        one_reply((307, b"", {"Location": f"{elsewhere.url}/chat/completions"}))
    assert not elsewhere.requests


def test_a_failing_group_is_given_up_and_the_next_goes_on():
    requests = requests_for(["bad"] * 200, group="hi") + requests_for(["good"] * 5, group="de")
    with serving(lambda body: (500, b"") if asked_text(body) == "bad" else shout(body)) as server:
        found = replies(engine(server, retries=0), requests)
    assert [isinstance(reply, Failure) for reply in found] == [True] * 200 + [False] * 5
    assert len(server.requests) < 50


def test_embeddings_come_back_in_order_and_empty_text_is_not_sent():
    def answer(body):
        items = [{"embedding": [len(text), 4]} | ({"index": n} if n else {}) for n, text in enumerate(body["input"])]
        return {"data": items[::-1]}

    with serving(answer) as server:
        embedder = EndpointEmbedder(EndpointSettings(model="m", base_url=server.url, profile="gemini"))
        found = embedder.embed(["abc", "", *["abcd"] * 150])
    assert found.vectors[:3] == pytest.approx(np.array([[0.6, 0.8], [0, 0], [0.5**0.5] * 2]))
    assert sorted(len(body["input"]) for body in server.requests) == [51, 100]


@pytest.mark.parametrize("stated", ["0", "Wed, 21 Oct 2015 07:28:00 GMT"])
def test_a_delay_of_nothing_does_not_spend_the_tries_at_once(monkeypatch, stated):
    pauses = []
    monkeypatch.setattr(http.time, "sleep", pauses.append)
    one_reply((429, b"busy", {"Retry-After": stated}))
    assert len(pauses) == 8 and sum(pauses) > 30


def test_a_long_delay_is_announced(monkeypatch, caplog):
    monkeypatch.setattr(http.JsonClient, "_wait_for_turn", lambda _: None)
    one_reply((429, b"busy", {"Retry-After": "90"}), retries=1)
    assert "asks for a wait of 90 s" in caplog.text


def test_a_reply_past_the_limit_is_too_long_and_not_kept():
    for size in (MAX_REPLY_CHARACTERS + 1, 50_000_000):
        reply, server = one_reply(completion("x" * size))
        assert (reply.text, reply.finish, len(server.requests)) == (None, "too_long", 1)


def test_claude_gets_no_top_p_beside_its_temperature():
    def answer(body):
        return (400, b"temperature and top_p cannot both be specified") if "top_p" in body else completion("Hallo")

    with serving(answer) as server:
        assert [texts(engine(server), requests_for(["Hi."], temperature=t)) for t in (0, 0.7)] == [["Hallo"]] * 2


@pytest.mark.parametrize("field", ["reasoning_effort", "response_format"])
def test_a_field_that_the_model_refuses_is_left_out_and_the_signature_says_so(caplog, field):
    requests = [replace(each, json_schema={"type": "object"}) for each in requests_for(["a", "b"], thinking=False)]
    with serving(
        lambda body: (400, f"`{field}` is not supported".encode()) if field in body else shout(body)
    ) as server:
        found = replies(engine(server, concurrency=1), requests)
    assert ([reply.served_by for reply in found], len(server.requests)) == ([f"served-1 without {field}"] * 2, 3)
    assert f"asked without {field}" in caplog.text


def test_geminis_400_for_a_bad_key_stops_the_model():
    with pytest.raises(WorkError, match="Check the address, model and key"):
        one_reply((400, [{"error": {"message": "API key not valid. Please pass a valid API key."}}]))


def test_a_prompt_that_ollama_has_cut_is_counted():
    long, answer = requests_for(["word " * 9000])[0], completion("Wort") | {"usage": {"prompt_tokens": 4096}}
    assert [one_reply(answer, long, profile=name)[0].input_cut for name in ("ollama", "generic")] == [True, False]


def test_azure_gets_its_version_and_its_header(monkeypatch):
    monkeypatch.setenv("AZURE_KEY", "secret-of-azure")
    seen = []

    def answer(handler):
        seen.append((handler.path, handler.headers["api-key"]))
        handler.reply(200, completion("Hallo"))

    one_reply(answer, profile="azure", api_version="2024-10-21", api_key_env="AZURE_KEY")
    assert seen == [("/v1/chat/completions?api-version=2024-10-21", "secret-of-azure")]
