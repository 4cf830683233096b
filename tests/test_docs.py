import json
import re
from pathlib import Path

import pytest

import babelgap
from babelgap.sweep.config import read_config

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(kind):
    return [block for page in PAGES for block in re.findall(rf"```{kind}\n(.*?)```", page.read_text(), re.S)]


@pytest.mark.parametrize("example", blocks("python"))
def test_python_examples_run(example):
    exec(example, names := {})
    assert names["report"]


@pytest.mark.parametrize("example", [block for block in blocks("yaml") if block.startswith("items:")])
def test_suite_examples_are_valid(example, write):
    rows = [{"caseId": "a", "locale": tag, "family": "tax", "prompt": "?"} for tag in ("en", "de", "ja")]
    write("items.jsonl", [json.dumps(row) for row in rows])
    assert babelgap.validate_parity(write("suite.yaml", example), reference="en")["items"] == 3


@pytest.mark.parametrize(
    "example", [block for block in blocks("yaml") if not block.startswith(("items:", "language:"))]
)
def test_config_examples_are_valid(example, write):
    needed = {"pairs": "[de-en]", "corpora": "[wmt19]", "models": "[any]"}
    rest = "".join(f"{key}: {value}\n" for key, value in needed.items() if not re.search(f"^{key}:", example, re.M))
    assert read_config(str(write("example.yaml", example + rest))).models


def test_links_lead_to_pages():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())]
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_public_name_is_documented():
    page = (ROOT / "docs" / "python-api.md").read_text()
    assert [name for name in babelgap.__all__ if f"`{name}`" not in page] == ["__version__"]
