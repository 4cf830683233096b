import shlex

import pytest
from typer.testing import CliRunner

from babelgap.cli.app import app
from babelgap.cli.help import EXAMPLES
from tests.compatibility.surface import surface


def help_of(command):
    return CliRunner().invoke(app, [*command.split(), "--help"], env={"COLUMNS": "200"}).output


@pytest.mark.parametrize("command", EXAMPLES)
def test_a_command_shows_an_example_and_no_python_type(command):
    shown = help_of(command)
    assert f"Example: babelgap {command}" in shown
    assert [word for word in ("<list", "<path>", "<str>", "<int", "<bool>") if word in shown] == []
    flags = [word for word in shlex.split(EXAMPLES[command]) if word.startswith("--")]
    assert {f"babelgap {command} {flag}" for flag in flags} <= set(surface())


def test_the_usual_flags_come_before_the_rare_ones():
    shown = help_of("compare")
    assert shown.index("--metrics") < shown.index("--margin") < shown.index("Seldom needed") < shown.index("--seed")
