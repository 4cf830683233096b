import random
import shutil
import signal
import subprocess
import sys
import threading
import time

import pytest

import babelgap
from babelgap.sweep import local_pool
from tests.engines.generating import SMOL, T5
from tests.fake_endpoint import shout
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
def test_a_signal_keeps_finished_work_and_leaves_no_worker_or_lock(stalled, out, tmp_path, number, code):
    stalled.send_signal(number)
    assert "Traceback" not in stalled.communicate(timeout=60)[1]
    assert stalled.returncode == code
    wait_for(lambda: not workers(out))
    stalled.release()
    assert [cell["reused"] for cell in babelgap.run(tmp_path / "sweep.yaml", out=out)["cells"]] == [20, 0]


def test_a_killed_worker_is_replaced(stalled, server, out):
    (worker,) = workers(out)
    worker.kill()
    stalled.release()
    assert stalled.wait(120) == 0
    assert len(server.requests) == 81


def test_a_second_sweep_on_one_folder_is_refused(stalled, cli, out):
    assert babelgap.status(out)["running"]
    assert "Another run is working" in cli("run", "sweep.yaml", "--out", out, code=2).stderr
    stalled.release()
    assert stalled.wait(120) == 0


def test_one_shard_started_twice_translates_once(sweep, server, out):
    twins = [start(sweep(), "--out", out, "--shard", "0/1") for _ in range(2)]
    assert [twin.wait(120) for twin in twins] == [0, 0]
    assert len(server.requests) == 80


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
    assert (best["de-en"]["bias"]["checked"], best["en-de"]["bias"]["checked"]) == (24, 24)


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
