"""A new type of finding is one class and one line of the registry."""

import json
import re

import pytest

import babelgap
from babelgap.evaluation import summaries
from babelgap.findings import finding, span
from babelgap.scorers import registry
from babelgap.scorers.errors import literals
from babelgap.scorers.errors.finder import ErrorFinder, rate_scale
from tests.public_data import rows


class Shouting(ErrorFinder):
    scale = rate_scale("shouting", "Shouting")
    signature = "errors:shouting"

    def findings(self, segment, output):
        for word in re.finditer(r"\b[A-Z]{4,}\b", output.text):
            yield finding(
                "shouting", "minor", f"{word[0]} is in capitals.", translation=[span(output.text, *word.span())]
            )


@pytest.fixture(autouse=True)
def registered(monkeypatch, own_cache):
    monkeypatch.setattr(literals, "Shouting", Shouting, raising=False)
    monkeypatch.setitem(registry.BUILT_IN, "shouting", "errors.literals.Shouting")
    monkeypatch.setitem(registry.GROUPS, "errors", registry._in_module("errors"))
    monkeypatch.setattr(summaries, "FINDING_TYPES", (*registry.FINDING_TYPES, "shouting"))


def test_it_has_a_rate_a_limit_a_sheet_and_a_place_on_the_site(write, tmp_path):
    table = write(
        "t.csv", ["source,reference,translation", "Stop now.,Halt jetzt.,HALT jetzt.", "Go on.,Weiter.,Weiter."]
    )
    report = babelgap.find_errors(
        table, pair="en-de", types="shouting", limits={"shouting": 10}, out=tmp_path / "e.csv"
    )
    assert report["systems"][0]["scores"]["shouting"]["value"] == 50
    assert report["checked"] == ["shouting"]
    (check,) = report["gate"]["checks"]
    assert (check["decision"], check["segments"]) == ("fail", [{"id": "1", "reason": "HALT is in capitals."}])
    assert [(row["type"], row["severity"], row["span"]) for row in rows(tmp_path / "e.csv")] == [
        ("shouting", "minor", "HALT")
    ]
    models = {"name": "m", "engine": "recorded", "files": table}
    babelgap.run(
        {"pairs": "en-de", "corpora": {"table": table}, "models": models, "metrics": "shouting"}, out=tmp_path / "run"
    )
    scripts = [path.read_text() for path in (tmp_path / "run" / "site").rglob("*.js")]
    assert any(json.dumps("HALT is in capitals.") in script for script in scripts)
    assert any("Shouting %" in script for script in scripts)
