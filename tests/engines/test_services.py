"""The translation services, against mocks that refuse what their manuals say they refuse."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest

import babelgap
from babelgap.engines.base import Decoding, Failure, Message, Request
from babelgap.engines.hub import Pins
from babelgap.engines.registry import open_engine
from babelgap.engines.settings import EndpointSettings, ServiceSettings
from babelgap.languages import parse_pair
from tests.engines.generating import replies
from tests.fake_endpoint import serving

KEY = "a-key-of-some-length"


def deepl(path, query, headers, body):
    assert (path, headers["Authorization"]) == ("/v2/translate", f"DeepL-Auth-Key {KEY}")
    assert len(body["text"]) <= 50 and int(headers["Content-Length"]) <= 128 * 1024
    assert body["source_lang"] in ("EN", "PT") and body["target_lang"] in ("DE", "ZH-HANT", "EN-US")
    assert body.get("formality", "more") in ("more", "less") and (
        "formality" not in body or body["target_lang"] == "DE"
    )
    return {"translations": [{"text": text.upper()} for text in body["text"]]}


def google(path, query, headers, body):
    assert (path, headers["X-Goog-Api-Key"], body["format"]) == ("/language/translate/v2", KEY, "text")
    assert len(body["q"]) <= 128 and int(headers["Content-Length"]) <= 100_000
    assert body["source"] in ("en", "pt") and body["target"] in ("de", "zh-TW", "en")
    return {"data": {"translations": [{"translatedText": text.upper()} for text in body["q"]]}}


def azure(path, query, headers, body):
    assert (path, headers["Ocp-Apim-Subscription-Key"], query["api-version"]) == ("/translate", KEY, "3.0")
    assert len(body) <= 1000 and sum(len(each["Text"]) for each in body) <= 50_000
    assert query["from"] in ("en", "pt") and query["to"] in ("de", "zh-Hant", "en")
    return [{"translations": [{"text": each["Text"].upper(), "to": query["to"]}]} for each in body]


MOCKS = {"deepl": deepl, "google-translate": google, "azure-translator": azure}


def strict(name):
    def answer(handler, body):
        address = urlsplit(handler.path)
        try:
            handler.reply(200, MOCKS[name](address.path, dict(parse_qsl(address.query)), handler.headers, body))
        except AssertionError:
            handler.reply(400, {"message": "Bad request"})

    return lambda body: lambda handler: answer(handler, body)


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("KEY", KEY)


def asked(name, server, texts, pair="en-de", **more):
    engine = open_engine(
        ServiceSettings(engine=name, base_url=server.root, api_key_env="KEY", retries=1, **more), Pins()
    )
    return replies(
        engine, [Request(str(n), (), 9, pair=parse_pair(pair), passage=text) for n, text in enumerate(texts)]
    )


@pytest.mark.parametrize("pair", ["en-de", "en_GB-zh_TW", "pt_BR-en"])
@pytest.mark.parametrize("name", MOCKS)
def test_batches_keep_within_the_limits(name, pair):
    texts = [*(f"a{n}" for n in range(1200)), *["長" * 30_000] * 3, "長" * 60_000]
    with serving(strict(name)) as server:
        found = asked(name, server, texts, pair)
    assert [each.text for each in found] == [*(text.upper() for text in texts[:-1]), None]
    assert found[-1].finish == "too_long" and len(server.requests) < 30


def test_formality_goes_to_deepl_alone_and_only_where_it_works():
    with serving(strict("deepl")) as server:
        assert asked("deepl", server, ["hi"], formality="informal")[0].text == "HI"
        assert isinstance(asked("deepl", server, ["hi"], "en-zh_Hant", formality="formal")[0], Failure)
    assert server.requests[0]["formality"] == "less"
    with pytest.raises(ValueError, match="no setting for formality"):
        ServiceSettings(engine="azure-translator", formality="formal")


@pytest.mark.parametrize(
    ("name", "status", "message"),
    [
        ("deepl", 456, "Quota exceeded"),
        ("google-translate", 403, "Daily Limit Exceeded"),
        ("azure-translator", 403, 403001),
    ],
)
def test_a_spent_quota_stops_at_once(name, status, message):
    with (
        serving(lambda body: (status, {"error": message})) as server,
        pytest.raises(babelgap.WorkError, match="quota is used up"),
    ):
        asked(name, server, ["hi"])
    assert len(server.requests) == 1


@pytest.mark.parametrize("first", [(403, {"error": "User Rate Limit Exceeded"}), {"data": {"translations": []}}])
def test_throttling_and_a_short_reply_are_asked_again(first):
    answers = iter([lambda body: first, strict("google-translate")])
    with serving(lambda body: next(answers)(body)) as server:
        assert asked("google-translate", server, ["hi"])[0].text == "HI"


def test_a_free_key_goes_to_deepls_free_address_and_to_no_other_server(monkeypatch):
    monkeypatch.setenv("DEEPL_AUTH_KEY", "abc:fx")
    assert ServiceSettings(engine="deepl").address == "https://api-free.deepl.com"
    assert ServiceSettings(engine="deepl", base_url="http://localhost").key_variable is None


@pytest.mark.lengthy
def test_the_dry_run_counts_the_characters_that_the_sweep_then_sends(write, tmp_path):
    write("t.csv", ["en,de", "Good day,GOOD DAY", "Thanks,THANKS"])
    with serving(strict("deepl")) as server:
        model = {"engine": "deepl", "base_url": server.root, "api_key_env": "KEY"}
        path = write("c.yaml", {"pairs": "en-de", "corpora": {"table": "t.csv"}, "models": model})
        assert babelgap.plan(path)["costs"] == [{"name": "deepl", "requests": 2, "characters": 14}]
        assert babelgap.run(path, out=tmp_path / "run")["cells"][0]["scores"]["chrf"]["value"] == 100
    assert [body["text"] for body in server.requests] == [["Good day", "Thanks"]]


@pytest.mark.parametrize(
    ("profile", "wanted"),
    [
        ("anthropic", {"thinking": {"type": "disabled"}, "stop": ["END"]}),
        ("openrouter", {"reasoning": {"effort": "none"}, "stop": ["\n\n", "END"]}),
    ],
)
def test_a_profile_switches_thinking_off_in_its_own_way(profile, wanted):
    request = Request("1", (Message("user", "Hi"),), 9, Decoding(thinking=False), stop=("\n\n", "END"))
    with serving() as server:
        replies(open_engine(EndpointSettings(model="m", profile=profile, base_url=server.url), Pins()), [request])
    assert server.requests[0].items() >= wanted.items() and "reasoning_effort" not in json.dumps(server.requests)
