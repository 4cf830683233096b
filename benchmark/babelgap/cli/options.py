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
SliceOption = Annotated[list[str] | None, Option(help="Also give the figures for each value of this column.")]
PairOption = Annotated[
    str | None,
    Option("--pair", help="Source and target language, such as de-en. Other directions are left out."),
]
Encoding = Annotated[str | None, Option(help="The text files' encoding, if not UTF-8 or UTF-16.")]
Seed = Annotated[int | None, Option(help="Seed of the resampling.")]
ScorersOption = Annotated[
    list[str] | None, Option("--scorer", metavar="FILE.py:NAME", help="A function of your own. Repeat it for several.")
]
JudgeOption = Annotated[
    str | None, Option(help="A model's name, or a YAML file of its settings.", rich_help_panel="Judge")
]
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
LimitsOption = Annotated[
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
    """Give the options that the user set. They have the names of the API's arguments."""
    return {
        name: value
        for name, value in context.params.items()
        if name not in ("as_json", *left_out) and value not in (None, (), []) and value is not False
    }


def named_values(option: str, given: Iterable[str], may_lack_name: bool = False) -> dict[str, str]:
    """Read an option that is repeated as NAME=VALUE. A value with no name, if that is allowed, has the empty one."""
    values = {}
    for each in given:
        if "=" in each:
            name, _, value = each.partition("=")
            values[name.strip()] = value.strip()
        elif may_lack_name:
            values[""] = each.strip()
        else:
            raise InputError(f"{option} {each} has no value. Write it as {option} NAME=VALUE.")
    return values


def with_gate(options: dict[str, Any]) -> dict[str, Any]:
    """Turn the texts of --margin and --limit into mappings by metric. A percent sign is allowed, and dropped."""
    parsed = dict(options)
    for name, flag in _GATE_FLAGS.items():
        if name in options:
            values = named_values(flag, options[name], may_lack_name=name == "margin")
            parsed[name] = {metric: value.removesuffix("%") for metric, value in values.items()}
    return parsed


def with_judge(options: dict[str, Any]) -> dict[str, Any]:
    """Fold the options of a judge's server into the judge's own entry."""
    server = {name: options[name] for name in SERVED if name in options}
    if not server:
        return options
    if "judge" not in options:
        raise InputError("A server needs the name of its model. Add --judge MODEL.")
    others = {name: value for name, value in options.items() if name not in server}
    return others | {"judge": server | {"model": options["judge"], "engine": "endpoint"}}


def with_options(**options: Any) -> Callable[[F], F]:
    """Make a decorator that gives a command some options that other commands have too.

    typer finds them in the command's signature. The command takes them as `**_`, and reads them with `given_options`.
    """

    def extend(command: F) -> F:
        """Add the options to a command's signature, as keywords that are off by default."""
        declared = inspect.signature(command).parameters.values()
        parameters = [parameter for parameter in declared if parameter.kind is not parameter.VAR_KEYWORD]
        for name, annotation in options.items():
            default = False if get_args(annotation)[0] is bool else None
            parameters.append(
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
            )
        command.__annotations__ |= options
        vars(command)["__signature__"] = inspect.Signature(parameters)
        return command

    return extend


gating = with_options(limits=LimitsOption, **GATE_FILES)
