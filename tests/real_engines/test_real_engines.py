import shutil

import pytest

from babelgap.engines.hub import Pins
from babelgap.scorers.bias.settings import load_detector
from tests.real_engines.running import run_isolated


@pytest.mark.slow
@pytest.mark.real_engines
@pytest.mark.skipif(not shutil.which("unshare"), reason="needs a network namespace")
def test_vllm_and_llama_cpp(tmp_path):
    detector = load_detector("default", {})
    for name in (detector.encoder, detector.multilingual_embedder):
        Pins().model(name).folder()
    done = run_isolated(
        "pytest", "tests/real_engines/checks.py", "--basetemp", tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-8000:]
