"""The table of model families: how each is recognised, and what it needs."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal

import regex
from pydantic import Field, PositiveInt

from babelgap.files.locations import CONFIGS
from babelgap.files.settings import Settings, read_yaml, validate

# `t5` is told its task in words; `translator` takes bare text, and language codes if it knows several.
ModelKind = Literal["chat", "base", "t5", "translator"]
# What a rule may look at to recognise a model. configs/families.yaml describes each.
Clue = Literal["name", "config", "template", "prompt", "unthinking_prompt", "tokenizer", "files"]


class LanguageTag(Settings):
    """How a translation model is told a language by a code, and where the code goes."""

    place: Literal["before", "after", "first_output", "decoder_start", "content"]
    codes: Literal["vocabulary", "template", "any"]
    spelling: str = "{}"
    pattern: str | None = None  # finds the codes, where their spelling is not enough


class ReasoningMarks(Settings):
    """The regular expressions that open and close a model's reasoning, and the tokens that these marks need."""

    opens: str
    closes: str
    tokens: tuple[str, ...]


class Family(Settings):
    """What some models need beyond a prompt. A model is one of them if any rule under `when` fits it."""

    when: tuple[dict[Clue, str], ...] = ()
    version: PositiveInt | None = None
    kind: ModelKind | None = None
    prompt: str | None = None
    tag: LanguageTag | None = None
    tokenizer_options: dict[str, Any] = Field(default_factory=dict)
    usual_context: str | None = None
    thinks: Literal["when_told", "unless_told", "always"] = "when_told"
    reasoning: ReasoningMarks | None = None


@cache
def families() -> dict[str, Family]:
    """Read the bundled table of families, by name."""
    path = CONFIGS / "families.yaml"
    return {name: validate(Family, entry, path, [name]) for name, entry in read_yaml(path).items()}


def reasoning_marks() -> list[ReasoningMarks]:
    """Give the marks of every family that reasons."""
    return [family.reasoning for family in families().values() if family.reasoning]


def family_of(look_up: Callable[[Clue], str], declared: str | None) -> tuple[Family, str | None]:
    """Merge all that a model's families say, and give their versions as `name@1+other@2`, or None if none has one.

    Later families override earlier ones, and the one that the user `declared` overrides all.
    """
    recognised = {}
    for name, family in families().items():
        if any(_fits(rule, look_up) for rule in family.when) and name != declared:
            recognised[name] = family
    if declared:
        recognised[declared] = families()[declared]

    settings = {}
    for family in recognised.values():
        for key in family.model_fields_set:
            settings[key] = getattr(family, key)
    versions = [f"{name}@{family.version}" for name, family in recognised.items() if family.version]
    return Family(**settings), "+".join(versions) or None


def _fits(rule: dict[Clue, str], look_up: Callable[[Clue], str]) -> bool:
    """Tell whether each of a rule's patterns is found in the model's text for that clue. A name may be in any case."""
    for clue, pattern in rule.items():
        flags = regex.IGNORECASE if clue == "name" else 0
        if not regex.search(pattern, look_up(clue), flags):
            return False
    return True
