import errno
import json
import random
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pandas as pd
import pytest

import babelgap
from babelgap.store import parquet
from babelgap.sweep import local_pool
from tests.engines.generating import SMOL, T5
from tests.fake_endpoint import asked_text, completion, shout
from tests.public_data import needs_data, ntrex
from tests.sweep.watching import outcome, start, wait_for, workers


@pytest.fixture
def stalled(sweep, server, out):
    """A running sweep that has saved 20 replies, and waits for the server until it is released."""
    release = threading.Event()
    server.answer = lambda body: (len(server.requests) <= 20 or release.wait(120)) and shout(body)
    process = start(sweep(defaults={"concurrency": 1}), "--out", out)
    process.release = release.set
    wait_for(lambda: len(server.requests) == 21 and babelgap.status(out)["cells"][0]["translated"] == 20)
    yield process
    release.set()
    process.kill()
    process.communicate()


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
@pytest.mark.lengthy
def test_a_signal_keeps_finished_work_and_leaves_no_worker_or_lock(stalled, out, tmp_path, number, code):
    stalled.send_signal(number)
    assert "Traceback" not in stalled.communicate(timeout=60)[1]
    assert stalled.returncode == code
    wait_for(lambda: not workers(out))
    stalled.release()
    assert [cell["reused"] for cell in babelgap.run(tmp_path / "sweep.yaml", out=out)["cells"]] == [20, 0]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.lengthy
def test_a_signal_drops_no_reply_that_has_arrived(sweep, server, out, number):
    answered, lock = [], threading.Lock()

    def answer(body):
        with lock:
            if len(answered) == 30:
                return lambda handler: time.sleep(30)
            answered.append(body)
            if len(answered) == 30:
                process.send_signal(number)
        return shout(body)

    server.answer = answer
    process = start(sweep(), "--out", out)
    assert "Finished work is saved" in process.communicate(timeout=60)[1]
    assert translated(out) == 30


@pytest.mark.lengthy
def test_a_workers_warning_reaches_the_caller(sweep, server, out, caplog):
    server.answer = lambda body: (400, b"no reasoning_effort here") if "reasoning_effort" in body else shout(body)
    babelgap.run(sweep([{"model": "m", "thinking": False}]), out=out)
    assert caplog.text.count("m refuses its settings, so it is asked without reasoning_effort") == 1


@pytest.mark.parametrize("spelling", ["sk-abc\\/def+secret", "sk-abc%2Fdef%2Bsecret", "sk-abc\\u002fdef+secret"])
@pytest.mark.lengthy
def test_no_spelling_of_a_key_is_stored_or_shown(sweep, server, cli, out, monkeypatch, spelling):
    monkeypatch.setenv("MY_KEY", "sk-abc/def+secret")
    echo = json.dumps(completion("KEY") | {"model": "KEY"}).replace("KEY", spelling).encode()
    server.answer = lambda body: (200 if "Satz" in asked_text(body) else 401, echo)
    done = cli("run", sweep(defaults={"api_key_env": "MY_KEY", "concurrency": 1}), "--out", out, code=4)
    stored = [pd.read_parquet(path).to_csv() for path in out.rglob("*.parquet")]
    stored += [path.read_text(errors="replace") for path in out.rglob("*") if path.is_file()]
    assert "[key]" in done.stderr
    assert not [text for text in (done.stdout, done.stderr, *stored) if "sk-abc" in text]


@pytest.mark.parametrize("name", ["outputs", "metric-bleu"])
@pytest.mark.lengthy
def test_a_file_damaged_in_place_is_made_again(sweep, server, out, name):
    config = sweep(pairs=["de-en"])
    path = out / babelgap.run(config, out=out)["cells"][0]["folder"] / f"{name}.parquet"
    whole = path.read_bytes()
    for place in (40, len(whole) - 30):  # in a page, and in the footer
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        babelgap.run(config, out=out)
        assert path.read_bytes() == whole
    assert len(server.requests) == 40


@pytest.mark.lengthy
def test_a_failing_disk_is_not_taken_for_a_damaged_file(sweep, server, out, monkeypatch):
    config = sweep(pairs=["de-en"])
    babelgap.run(config, out=out)

    def unreadable(*_, **__):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(parquet.pq, "ParquetFile", unreadable)
    with pytest.raises(babelgap.WorkError, match="Input/output error"):
        babelgap.run(sweep(pairs=["de-en"], metrics="wer"), out=out)
    assert (len(server.requests), list(out.rglob("*.damaged"))) == (40, [])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.lengthy
def test_full_standard_output_is_no_failed_gate(sweep, out):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "babelgap", "run", sweep(), "--out", out, "--json"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "Traceback" in done.stderr, "No space left" in done.stderr) == (4, False, True)


@pytest.mark.lengthy
def test_control_characters_reach_no_report(sweep, server, out):
    server.answer = lambda body: (
        (400, b"\x1b[2J\x07") if "Satz" in asked_text(body) else shout(body) | {"model": "\x1b[2J\x00"}
    )
    babelgap.run(sweep(), out=out)
    reports = [path for path in out.rglob("*") if path.suffix in (".md", ".csv", ".html", ".tex", ".js")]
    assert len(reports) > 5
    assert not [path for path in reports if set(path.read_bytes()) & {0, 7, 27}]


@pytest.mark.lengthy
def test_a_killed_worker_is_replaced(stalled, server, out):
    (worker,) = workers(out)
    worker.kill()
    stalled.release()
    assert stalled.wait(120) == 0
    assert len(server.requests) == 81


@pytest.mark.lengthy
def test_a_second_sweep_on_one_folder_is_refused(stalled, cli, out):
    assert babelgap.status(out)["running"]
    assert "Another run is working" in cli("run", "sweep.yaml", "--out", out, code=2).stderr
    stalled.release()
    assert stalled.wait(120) == 0


@pytest.mark.lengthy
def test_one_shard_started_twice_translates_once(sweep, server, out):
    twins = [start(sweep(), "--out", out, "--shard", "0/1") for _ in range(2)]
    assert [twin.wait(120) for twin in twins] == [0, 0]
    assert len(server.requests) == 80


@pytest.mark.lengthy
def test_damaged_files_are_made_again(sweep, server, out):
    config = sweep()
    cells = [out / cell["folder"] for cell in babelgap.run(config, out=out)["cells"]]
    whole = outcome(out)
    for path in (
        cells[0] / "translations.parquet",
        cells[1] / "metric-bleu.parquet",
        out / "ranks.json",
        *out.glob("corpora/*/*"),
    ):
        path.write_bytes(path.read_bytes()[:100])
    (cells[0] / "journal-1-torn.jsonl").write_text('[{"id": "1", "text": "half')
    (cells[1] / f".{'a' * 32}.partial").write_text("half")
    (out / ".thesis.partial").write_text("the user's own")
    assert [cell["reused"] for cell in babelgap.run(config, out=out)["cells"]] == [0, 40]
    assert outcome(out) == whole
    assert list(out.rglob("*.partial")) == [out / ".thesis.partial"]


@pytest.mark.parametrize("kilobytes", [8, 28, 48, 72])
@pytest.mark.lengthy
def test_a_full_disk_is_named_and_the_same_command_finishes(sweep, out, tmp_path, kilobytes):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("needs a mount namespace")
    out.mkdir()
    run = f"'{sys.executable}' -m babelgap run '{sweep()}' --out run"
    script = f"mount -t tmpfs -o size={kilobytes}k none run; {run}; echo first $?; "
    script += f"mount -t tmpfs -o remount,size=9m none run; {run}; echo then $?; cp -r run kept"
    done = subprocess.run(["unshare", "-rm", "sh", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert "first 4" in done.stdout, done.stderr
    assert "then 0" in done.stdout, done.stderr
    assert "No space left" in done.stderr
    assert "Traceback" not in done.stderr
    babelgap.run(tmp_path / "sweep.yaml", out=tmp_path / "plain")
    assert outcome(tmp_path / "kept") == outcome(tmp_path / "plain")


@pytest.mark.models
def test_gpus_are_shared_out_and_never_double_booked(sweep, out, monkeypatch):
    """There are no cards here, so the workers are stand-ins that note what they were given."""
    busy, given, lock = set(), {}, threading.Lock()
    all_started = threading.Barrier(3, timeout=30)

    def worker(job, environment, stop):
        cards = set(environment["CUDA_VISIBLE_DEVICES"].split(","))
        with lock:
            assert not cards & busy
            busy.update(cards)
            given[job.plan.cells[0].model] = (len(cards), len(job.plan.cells))
            first_wave = len(given) <= 3
        if first_wave:
            all_started.wait()
        busy.difference_update(cards)
        return job.failed("a stand-in")

    monkeypatch.setattr(local_pool, "visible_gpus", lambda: ("4", "5", "6", "7"))
    monkeypatch.setattr(local_pool, "run_job", worker)
    models = [{"name": f"m{n}", "model": T5, "batch_tokens": 100 + n, "gpus": 2 if n == 3 else 1} for n in range(4)]
    models.append(models[0] | {"name": "m0-beams", "beams": 2})
    babelgap.run(sweep(models, defaults={"engine": "transformers"}), out=out)
    assert given == {"m0": (1, 4), "m1": (1, 2), "m2": (1, 2), "m3": (2, 2)}


@pytest.mark.slow  # the check of the wheel runs it in CI
def test_the_quickstart_translates_scores_and_flags(cli, out):
    shown = cli("run", "quickstart", "--out", out)
    assert "Overall, by chrF" in shown.stdout
    assert "Warning" not in shown.stderr
    cells = cli("run", "quickstart", "--out", out, "--json").json["cells"]
    assert [(cell["segments"], cell["reused"]) for cell in cells] == [(24, 24)] * 6
    best = {cell["pair"]: cell for cell in cells if cell["model"] == "flan-t5-base"}
    assert best["de-en"]["scores"]["chrf"]["value"] > 50
    checked = [(best[pair]["bias"]["checked"], best[pair]["problems"]["wrong_language"]) for pair in ("de-en", "en-de")]
    assert checked == [(24, 0), (23, 1)]


def news(write, models, limit, **defaults):
    corpus = {"name": "ntrex", "files": {"en": ntrex("eng"), "de": ntrex("deu")}, "limit": limit}
    settings = {"device": "cpu", "dtype": "float32"} | defaults
    return write(
        "news.yaml", {"pairs": ["en-de", "de-en"], "corpora": [corpus], "models": models, "defaults": settings}
    )


def translated(out):
    return sum(cell["translated"] for cell in babelgap.status(out)["cells"]) if (out / "manifest.json").exists() else 0


@needs_data
@pytest.mark.slow
def test_two_real_models_resume_to_the_same_result_after_a_kill_halfway(write, out, tmp_path):
    config = news(write, ["google/flan-t5-base", SMOL], 100)
    process = start(config, "--out", out)
    wait_for(lambda: time.sleep(1) or translated(out) > 200, 1800)
    process.kill()
    assert 200 < sum(cell["reused"] for cell in babelgap.run(config, out=out)["cells"]) < 400
    babelgap.run(config, out=tmp_path / "unbroken")
    assert outcome(out) == outcome(tmp_path / "unbroken")


@needs_data
@pytest.mark.slow
def test_twenty_kills_at_random_moments_change_nothing(write, out, tmp_path):
    config, chance = news(write, [T5], 120, batch_size=4), random.Random(0)
    babelgap.run(config, out=tmp_path / "unbroken")
    seen = set()
    for _ in range(20):
        before, process = translated(out), start(config, "--out", out)
        if before < 240 and chance.random() < 0.7:  # otherwise nearly all would fall while the model loads
            wait_for(lambda before=before: translated(out) > before)
            time.sleep(chance.uniform(0, 0.8))
        else:
            time.sleep(chance.uniform(0, 1.5))
        for victim in workers(out) if chance.random() < 0.5 else ():
            victim.kill()
        process.kill()
        process.communicate()
        assert process.returncode == -9
        seen.add(translated(out))
    assert len(seen) >= 10
    babelgap.run(config, out=out)
    assert outcome(out) == outcome(tmp_path / "unbroken")
