import json
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

import babelgap
from babelgap.sweep.config import read_config
from tests.compatibility.surface import code_in_manual, is_shown, surface

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(kind):
    return [block for page in PAGES for block in re.findall(rf"```{kind}\n(.*?)```", page.read_text(), re.DOTALL)]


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
    rest = "".join(
        f"{key}: {value}\n" for key, value in needed.items() if not re.search(f"^{key}:", example, re.MULTILINE)
    )
    config = read_config(str(write("example.yaml", example + rest)))
    assert config.models and config.faults.messages == []


def commands():
    in_blocks = [line for block in blocks("sh") for line in block.splitlines()]
    inline = [line for page in PAGES for line in re.findall(r"`(babelgap [^`]+)`", page.read_text())]
    return [shlex.split(line, comments=True) for line in (*in_blocks, *inline) if line.startswith("babelgap ")]


def test_every_command_and_flag_that_is_shown_exists():
    known = surface()
    for words in commands():
        if words[1] in ("--help", "--version"):
            continue
        name = next(name for size in (3, 2, 1) if (name := " ".join(words[:size])) in known)
        assert name not in ("babelgap", "babelgap bias", "babelgap parity", "babelgap fit"), words
        assert [word for word in words if word.startswith("--") and f"{name} {word}" not in known] == [], words


@pytest.mark.models
def test_the_readmes_commands_on_files_run(cli, write, tmp_path):
    for name, word in (("a.txt", "bus"), ("b.txt", "train"), ("ref.txt", "bus")):
        write(name, [f"The {word} is late today.", "We walk home."])
    table = {
        "source": ["Hän voitti 12 ottelua."],
        "reference": ["She won 12 games."],
        "translation": ["He won 21 games."],
    }
    pd.DataFrame(table).to_excel(tmp_path / "translations.xlsx")
    shown = re.findall(r"^babelgap (.* --.*)", PAGES[0].read_text(), re.MULTILINE)
    outputs = [cli(*shlex.split(line, comments=True)).stdout for line in shown]
    assert len(outputs) == 4 and "100.0" in outputs[0] and "gender" in (tmp_path / "flags.csv").read_text()
    assert pd.read_excel(tmp_path / "errors.xlsx")[["type", "span"]].astype(str).values.tolist() == [["number", "21"]]


def reads_as(line):
    """A line's words and whole numbers, and apart from them its decimals, whose last digit varies by processor."""
    decimal = r"\d+\.\d+"
    words = re.sub("─+", "─", re.sub(decimal, "#", line)).split()
    return words, [float(number) for number in re.findall(decimal, line)]


@pytest.mark.models
@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text()], ids=lambda page: page.stem
)
def test_a_page_prints_what_it_shows(page, cli, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    sessions = "".join(re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL))
    steps = re.findall(r"^\$ babelgap (.*)\n((?:(?!\$ ).*\n)*)", sessions, re.MULTILINE)
    assert len(steps) == sessions.count("$ babelgap") > 0
    for command, shown in steps:
        done = cli(*shlex.split(command), code=int("Gate: FAIL" in shown or "The gate fails" in shown))
        printed = map(reads_as, (done.stdout + done.stderr).splitlines())
        for line in shown.splitlines():
            words, decimals = reads_as(line)
            assert line in ("", "…") or (words, pytest.approx(decimals, abs=0.021)) in printed, (line, done.stdout)


def test_every_flag_is_in_the_manual():
    manual = code_in_manual()
    assert {fact for fact in surface() if fact.startswith("babelgap ") and not is_shown(fact, manual)} == set()


def test_links_lead_to_pages():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())]
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_public_name_is_documented():
    page = (ROOT / "docs" / "python-api.md").read_text()
    assert [name for name in babelgap.__all__ if f"`{name}`" not in page] == []
