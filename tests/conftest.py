import json
import os
import re
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from babelgap.parity.checks import stances
from babelgap.quiet import quiet_libraries

quiet_libraries()
# Findings that earlier code has left in the cache must not answer for this code.
os.environ["BABELGAP_FINDINGS_MB"] = "0"
# Seeded and untimed, so that a property test gives the same answer on every machine.
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu"):
        import torch

        if not torch.cuda.is_available():
            pytest.skip("no CUDA device")


@pytest.fixture
def write(tmp_path):
    """Writes bytes, text, a list of lines or a JSON document (which is YAML too) into the test's folder."""

    def write_file(name, content):
        if isinstance(content, dict):
            content = json.dumps(content, indent=1, default=str)
        if isinstance(content, list):
            content = "".join(f"{line}\n" for line in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def cli(tmp_path):
    """Runs the real program in the test's folder, and checks its exit code."""

    def run(*arguments, code=0, **options):
        command = [sys.executable, "-m", "babelgap", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        if "--json" not in arguments:
            tables = re.findall(r"^.*\n─+\n(?:.+\n)*", done.stdout, re.MULTILINE)
            assert [line for table in tables for line in table.splitlines() if len(line) > 100] == []
        done.json = json.loads(done.stdout) if "--json" in arguments and done.stdout else None
        return done

    return run


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BABELGAP_CACHE", str(tmp_path / "cache"))


@pytest.fixture(autouse=True)
def no_refusal_model_in_the_quick_tier(request, monkeypatch):
    """Any parity run asks for it unless told not to, and a cached copy would hide the download."""
    if not any(map(request.node.get_closest_marker, ("slow", "models", "servers", "browser", "lengthy"))):
        monkeypatch.setattr(stances, "_encoder", lambda: pytest.fail("Set `classifier: false`, or mark it `models`."))
