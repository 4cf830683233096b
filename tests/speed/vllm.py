"""A sweep's translation against a bare vLLM `chat` call on the same prompts, on one loaded model."""

import json
import tempfile
from importlib.util import find_spec
from pathlib import Path

from babelgap.engines.registry import open_engine
from babelgap.records import no_progress
from babelgap.store.run_folder import RunFolder
from babelgap.sweep import translator as translating
from babelgap.sweep.config import read_config
from babelgap.sweep.sweep_run import Sweep
from tests.engines.generating import SMOL, requests_for
from tests.public_data import lines, ntrex
from tests.real_engines.running import run_isolated
from tests.speed.timing import report, timed

LINES = 300


def main():
    if find_spec("vllm") is None:
        return run_isolated("tests.speed", "vllm", check=True)
    import vllm

    corpus = {"files": {"de": str(ntrex("deu")), "en": str(ntrex("eng"))}, "limit": LINES}
    model = {"model": SMOL, "engine": "vllm", "dtype": "float32", "enforce_eager": True}
    with tempfile.TemporaryDirectory() as name:
        (path := Path(name, "sweep.yaml")).write_text(
            json.dumps({"pairs": "de-en", "corpora": corpus, "models": model})
        )
        sweep = Sweep(read_config(path), RunFolder(Path(name, "run")), None, no_progress)
        sweep.save_plan()
        (job,) = sweep.jobs
        engine = open_engine(job.engine, sweep.evaluator.shared.pins)
        translating.open_engine = lambda *_: engine
        requests = requests_for(lines(ntrex("deu"))[:LINES], pair="de-en")
        turns = [[{"role": each.role, "content": each.content} for each in request.messages] for request in requests]
        sampling = [vllm.SamplingParams(temperature=0, max_tokens=request.max_tokens) for request in requests]
        engine._llm.chat(turns[:4], sampling[:4], use_tqdm=False)
        engine._llm.reset_prefix_cache()
        peer, _ = timed(engine._llm.chat, turns, sampling, use_tqdm=False)
        engine._llm.reset_prefix_cache()
        own, _ = timed(translating.translate, job, lambda done: None, {})
        assert len(sweep.cells[0].replies()) == LINES
    return report("the sweep's time over bare chat's", own / peer, f"({own:.1f} s against {peer:.1f} s)", at_most=1.1)
