"""A gated sweep that is run again in its folder, while the build behind the server's address changes."""

import pytest

from tests.fake_endpoint import asked_text, completion

pytestmark = pytest.mark.lengthy


def good_build(body):
    return completion(f"This is sentence number {asked_text(body).split()[-1]}")


def broken_build(body):
    return completion("")


@pytest.fixture
def run(sweep, server, cli, out):
    def run_build(build, code, **model):
        server.answer = build
        config = sweep([{"model": "m", **model}], pairs=["de-en"], metrics=["chrf"], gate={"limits": {"chrf": 90}})
        return cli("run", config, "--out", out, "--json", code=code)

    return run_build


def test_the_last_builds_translations_do_not_pass_the_next_build(run):
    assert "revision" not in run(good_build, code=0).stderr
    for _ in range(2):
        done = run(broken_build, code=3)
        doubt = done.json["gate"]["checks"][0]
        assert (doubt["metric"], doubt["decision"]) == ("build", "review")
        assert "`revision`" in doubt["reason"]
        assert "Stored translations are reused for m" in done.stderr


def test_a_named_build_is_asked_once_and_keeps_its_verdict(run, server):
    run(good_build, code=0, revision="1")
    asked = len(server.requests)
    assert "revision" not in run(broken_build, code=0, revision="1").stderr
    assert len(server.requests) == asked
    run(broken_build, code=1, revision="2")


def test_a_run_that_resumes_unfinished_work_can_pass(run):
    def failing_once(body):
        return (500, {}) if asked_text(body).endswith(" 7.") else good_build(body)

    run(failing_once, code=4)
    assert run(good_build, code=0).json["cells"][0]["reused"] == 39


def test_a_finished_run_can_be_gated_afterwards(run, sweep, server, cli, out):
    server.answer = good_build
    cli("run", sweep(pairs=["de-en"], metrics=["chrf"]), "--out", out)
    assert run(good_build, code=0).json["cells"][0]["reused"] == 40
