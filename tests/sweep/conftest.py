import pytest

from tests.fake_endpoint import serving

COUNT = 40


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture
def sweep(write, server):
    """Writes a config of 40 segments each way. Its models are served by `server` unless they say otherwise."""
    write("de.txt", [f"Das ist der Satz Nummer {number}." for number in range(COUNT)])
    write("en.txt", [f"This is sentence number {number}." for number in range(COUNT)])

    def write_config(models=("m",), corpus=None, defaults=None, **more):
        config = {
            "pairs": ["de-en", "en-de"],
            "corpora": [{"name": "news", "files": {"de": "de.txt", "en": "en.txt"}} | (corpus or {})],
            "defaults": {"engine": "endpoint", "base_url": server.url, "retries": 0, "trial": False} | (defaults or {}),
            "models": list(models),
        }
        return write("sweep.yaml", config | more)

    return write_config


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"
