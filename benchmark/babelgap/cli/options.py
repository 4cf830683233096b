"""Options and exit codes that several commands share."""

import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import typer
from typer import Argument, Option

from babelgap.errors import InputError

F = TypeVar("F", bound=Callable[..., None])

BAD_INPUT = 2  # the other exit codes are those of a verdict

AsJson = Annotated[bool, Option("--json", help="Print one JSON document instead of tables.")]
PairOption = Annotated[str, Option("--pair", help="Source and target language, such as de-en or en-zh_Hant.")]
Encoding = Annotated[str | None, Option(help="The text files' encoding, if not UTF-8 or UTF-16.")]
Seed = Annotated[int | None, Option(help="Seed of the resampling.")]
Scorers = Annotated[
    list[str] | None, Option("--scorer", metavar="FILE.py:NAME", help="A function of your own. Repeat it for several.")
]
Judge = Annotated[str | None, Option(help="A model's name, or a YAML file of its settings.", rich_help_panel="Judge")]
SERVED = {
    "base_url": Annotated[str | None, Option(help="The server that has the judge.", rich_help_panel="Judge")],
    "profile": Annotated[str | None, Option(help="Its kind: openai, anthropic, vllm...", rich_help_panel="Judge")],
    "api_key_env": Annotated[str | None, Option(help="The variable that holds the key.", rich_help_panel="Judge")],
}
_GATE_FLAGS = {"margin": "--margin", "limits": "--limit"}
Margin = Annotated[
    list[str] | None,
    Option(
        metavar="[METRIC=]DROP",
        help="The drop that is allowed. Exit with 1 past it, and 3 in doubt.",
        rich_help_panel="Gate",
    ),
]
Limits = Annotated[
    list[str] | None,
    Option(
        "--limit",
        metavar="NAME=PERCENT",
        help="Exit with 1 above this rate of an error, or of bias.",
        rich_help_panel="Gate",
    ),
]
GATE_FILES = {
    "junit": Annotated[
        Path | None, Option(metavar="FILE.xml", help="Write the gate's checks as JUnit.", rich_help_panel="Gate")
    ],
    "summary": Annotated[
        Path | None, Option(metavar="FILE.md", help="And as Markdown, for a pull request.", rich_help_panel="Gate")
    ],
}
RunArgument = Annotated[Path, Argument(metavar="DIR", help="A run folder.")]


def given_options(context: typer.Context, *left_out: str) -> dict[str, Any]:
    """The options that were given, which have the API's names."""
    return {
        name: value
        for name, value in context.params.items()
        if name not in ("as_json", *left_out) and value not in (None, (), []) and value is not False
    }


def named_values(option: str, given: Iterable[str], alone: bool = False) -> dict[str, str]:
    """Of an option that is repeated as NAME=VALUE. With `alone`, a value may have no name."""
    for each in (each for each in given if "=" not in each and not alone):
        raise InputError(f"{option} {each} has no value. Write it as {option} NAME=VALUE.")
    return {
        name.strip(): value.strip()
        for each in given
        for name, _, value in [each.partition("=") if "=" in each else ("", "", each)]
    }


def with_gate(given: dict[str, Any]) -> dict[str, Any]:
    found = {
        name: named_values(flag, given[name], name == "margin") for name, flag in _GATE_FLAGS.items() if name in given
    }
    return given | {name: {key: value.removesuffix("%") for key, value in own.items()} for name, own in found.items()}


def with_judge(given: dict[str, Any]) -> dict[str, Any]:
    """The options of a judge's server become part of its entry."""
    served = {name: given[name] for name in ("base_url", "profile", "api_key_env") if name in given}
    if served and "judge" not in given:
        raise InputError("A server needs the name of its model. Add --judge MODEL.")
    rest = {name: value for name, value in given.items() if name not in served}
    if served:
        rest["judge"] = served | {"model": given["judge"], "engine": "endpoint"}
    return rest


def with_options(**options: Any) -> Callable[[F], F]:
    """Gives a command options that others have too. It takes them as `**_`, and reads them with `given_options`."""

    def extend(command: F) -> F:
        own = [each for each in inspect.signature(command).parameters.values() if each.kind is not each.VAR_KEYWORD]
        defaults = {name: False if get_args(kind)[0] is bool else None for name, kind in options.items()}
        more = [
            inspect.Parameter(n, inspect.Parameter.KEYWORD_ONLY, default=defaults[n], annotation=options[n])
            for n in options
        ]
        command.__annotations__ |= options
        vars(command)["__signature__"] = inspect.Signature([*own, *more])
        return command

    return extend


gating = with_options(limits=Limits, **GATE_FILES)
