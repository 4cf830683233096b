import json
import os
import shutil
import subprocess
import sys
import tempfile

import pytest
from huggingface_hub.constants import HF_HOME

import babelgap
from babelgap import InputError
from babelgap.engines.hub import Pins
from tests.engines.generating import T5
from tests.sweep.watching import ISOLATED, outcome

pytestmark = pytest.mark.servers


def test_two_nodes_give_the_local_result_although_a_worker_is_killed(write, tmp_path):
    """Ray looks outward by default, so it starts only where there is nothing but loopback."""
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"]).returncode:
        pytest.skip("needs a network namespace")
    for model in (T5, "sentence-transformers/all-MiniLM-L6-v2"):
        Pins().model(model).folder()
    write("en.txt", [f"The house has {number} windows." for number in range(8)])
    write("de.txt", [f"Das Haus hat {number} Fenster." for number in range(8)])
    write("home/ray_bootstrap_config.yaml", "{}")
    with tempfile.TemporaryDirectory() as short:  # socket paths have a limit
        environment = os.environ | {"HOME": str(tmp_path / "home"), "HF_HOME": HF_HOME, "HF_HUB_OFFLINE": "1"}
        environment |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_TMPDIR": short}
        command = [*ISOLATED, sys.executable, "-m", "tests.sweep.ray_cluster", tmp_path]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr[-3000:]
    results = json.loads((tmp_path / "results.json").read_text())
    assert (results["ray"][0], results["local"][0], results["too_large"][0]) == (0, 0, 2), results
    assert "needs 2 GPUs on one machine, and the most available is 1" in results["too_large"][1]
    assert (tmp_path / "killed").exists()
    assert list((tmp_path / "ray" / "logs").glob("Scoring*.log")), "the neural metric ran on the node with the GPU"
    assert outcome(tmp_path / "ray") == outcome(tmp_path / "local")


def test_ray_is_never_asked_to_start_a_cluster(sweep, out):
    with pytest.raises(InputError, match="not a Ray address"):
        babelgap.run(sweep(), out=out, ray="local")
