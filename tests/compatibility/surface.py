"""Everything that a user's program may rely on, a fact a line. Run this module to add new facts to surface.txt."""

import inspect
from pathlib import Path
from typing import get_args, get_type_hints, is_typeddict

from typer.main import get_command

import babelgap
from babelgap import parity_results, results
from babelgap.cli.app import app

RELEASED = Path(__file__).with_name("surface.txt")


def keys(kind):
    return [f"{kind.__name__}[{key}]" for key in get_type_hints(kind)] if is_typeddict(kind) else []


def of_function(name, function):
    for place, (argument, each) in enumerate(inspect.signature(function).parameters.items(), 1):
        if each.kind is each.VAR_KEYWORD:
            yield from (f"{name}({key}=)" for key in get_type_hints(get_args(each.annotation)[0]))
        else:
            position = "" if each.kind is each.KEYWORD_ONLY else f"{place}: "
            yield f"{name}({position}{argument}{'' if each.default is each.empty else '='})"


def of_command(name, command):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield name
    yield from (f"{name} <{place}: {each.name}>" for place, each in enumerate(arguments, 1))
    for option in (each for each in command.params if each not in arguments):
        yield from (f"{name} {flag}{' (required)' * option.required}" for flag in option.opts + option.secondary_opts)
    for word, below in getattr(command, "commands", {}).items():
        yield from of_command(f"{name} {word}", below)


def surface():
    facts = {*babelgap.__all__, *of_command("babelgap", get_command(app))}
    for name in babelgap.__all__:
        if inspect.isfunction(function := getattr(babelgap, name)):
            facts.update(of_function(name, function))
    # An argument that has become optional still serves the programs that pass it.
    facts |= {fact.replace("=)", ")") for fact in facts} & set(RELEASED.read_text().splitlines())
    return facts | {key for module in (results, parity_results) for kind in vars(module).values() for key in keys(kind)}


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{fact}\n" for fact in sorted(surface() | set(RELEASED.read_text().splitlines()))))
