"""What the manual shows users' programs, a fact a line. Run this module at a release to add to surface.txt."""

import inspect
import re
from pathlib import Path
from typing import get_args, get_type_hints, is_typeddict

from typer.main import get_command

import babelgap
from babelgap import parity_results, results
from babelgap.cli.app import app

ROOT = Path(__file__).parents[2]
RELEASED = Path(__file__).with_name("surface.txt")


def arguments_of(name, function):
    for place, (argument, parameter) in enumerate(inspect.signature(function).parameters.items(), 1):
        if parameter.kind is parameter.VAR_KEYWORD:
            yield from (f"{name}({key}=)" for key in get_type_hints(get_args(parameter.annotation)[0]))
        elif parameter.kind is parameter.KEYWORD_ONLY:
            yield f"{name}({argument}=)"
        else:
            yield f"{name}({place}: {argument})"


def commands_and_flags(name, command):
    yield name
    for option in command.params:
        if option.param_type_name != "argument":
            yield from (f"{name} {flag}" for flag in option.secondary_opts or option.opts)
    for word, below in getattr(command, "commands", {}).items():
        yield from commands_and_flags(f"{name} {word}", below)


def surface():
    """Every command, flag, function, argument and key of a result that there is."""
    facts = {*babelgap.__all__, *commands_and_flags("babelgap", get_command(app))}
    for name in babelgap.__all__:
        if inspect.isfunction(getattr(babelgap, name)):
            facts.update(arguments_of(name, getattr(babelgap, name)))
    for module in (results, parity_results):
        for record in filter(is_typeddict, vars(module).values()):
            facts.update(f"[{key}]" for key in get_type_hints(record))
    return facts


def code_in_manual(root=ROOT):
    """The text of the manual's code spans and blocks."""
    pages = [root / "README.md", *(root / "docs").rglob("*.md")]
    return "\n".join(span for page in pages for span in re.findall(r"```.*?```|`[^`]+`", page.read_text(), re.DOTALL))


def is_shown(fact, code):
    """Whether the last name of a fact is in the manual. An argument is shown by its command's flag too."""
    name = re.findall(r"[\w-]+", fact)[-1]
    spellings = [name, "--" + name.replace("_", "-")] if fact.endswith(")") else [name]
    return any(re.search(rf"(?<![\w-]){re.escape(spelling)}(?![\w-])", code) for spelling in spellings)


if __name__ == "__main__":
    manual = code_in_manual()
    shown = {fact for fact in surface() if is_shown(fact, manual)}
    RELEASED.write_text("".join(f"{fact}\n" for fact in sorted(shown | set(RELEASED.read_text().splitlines()))))
