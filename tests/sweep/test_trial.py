import pytest

import babelgap
from tests.fake_endpoint import asked_text, completion


def right(body):
    number = asked_text(body).split()[-1]
    return completion(
        f"{'This is sentence number' if 'Satz' in asked_text(body) else 'Das ist der Satz Nummer'} {number}"
    )


@pytest.mark.parametrize(
    ("answer", "cause", "setting"),
    [
        (lambda body: completion(""), "16 were empty", "`prompt`"),
        (lambda body: completion(None, "length"), "cut off before the answer", "`reasoning_tokens`"),
        (lambda body: completion("<think>The user wants", "length"), "cut off before the answer", "`reasoning_tokens`"),
        (lambda body: completion(asked_text(body)), "copies of the source", "`family`"),
        (lambda body: completion("Это предложение без номера."), "in another language", "`family`"),
        (lambda body: completion("1 2 3", "length"), "16 were cut off", "`max_tokens`"),
    ],
)
@pytest.mark.lengthy
def test_a_model_that_is_asked_wrongly_is_stopped_with_the_cause(sweep, server, out, answer, cause, setting):
    server.answer = lambda body: answer(body) if body["model"] == "bad" else right(body)
    report = babelgap.run(sweep(["bad", "good"], defaults={"trial": True}), out=out)
    assert {cell["model"] for cell in report["cells"]} == {"good"}
    assert [failure["model"] for failure in report["failures"]] == ["bad"] * 2
    assert all(part in report["failures"][0]["cause"] for part in (cause, setting, "`trial: false`"))
    # A reply that shows a model to be thinking is asked for again, with room for that.
    asked = [(body["model"], asked_text(body), body["max_tokens"]) for body in server.requests]
    assert len(set(asked)) == len(asked)
    assert len({(model, text) for model, text, _ in asked}) == 16 + 80
    assert len(asked) == 16 + 80 or setting == "`reasoning_tokens`"


@pytest.mark.lengthy
def test_it_stays_stopped_until_told_to_go_on_and_asks_nothing_twice(sweep, server, cli, out):
    server.answer = lambda body: completion(asked_text(body))
    for _ in range(2):
        assert "stopped after a trial" in cli("run", sweep(defaults={"trial": True}), "--out", out, code=4).stderr
    assert [cell["reused"] for cell in babelgap.run(sweep(), out=out)["cells"]] == [8, 8]
    assert not babelgap.run(sweep(defaults={"trial": True}, metrics="wer"), out=out)["failures"]
    assert len(server.requests) == 80


def test_one_hard_direction_does_not_stop_a_model(sweep, server, out):
    server.answer = lambda body: right(body) if "Satz" in asked_text(body) else completion("")
    report = babelgap.run(sweep(defaults={"trial": True}), out=out)
    assert [cell["problems"]["empty"] for cell in report["cells"]] == [0, 40]
