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
Clue = Literal["name", "config", "template", "prompt", "unthinking_prompt", "tokenizer", "files"]


class LanguageTag(Settings):
    place: Literal["before", "after", "first_output", "decoder_start", "content"]
    codes: Literal["vocabulary", "template", "any"]
    spelling: str = "{}"
    pattern: str | None = None  # finds the codes, where their spelling is not enough


class ReasoningMarks(Settings):
    opens: str
    closes: str
    tokens: tuple[str, ...]


class Family(Settings):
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
    path = CONFIGS / "families.yaml"
    return {name: validate(Family, entry, path, [name]) for name, entry in read_yaml(path).items()}


def reasoning_marks() -> list[ReasoningMarks]:
    return [family.reasoning for family in families().values() if family.reasoning]


def family_of(look_up: Callable[[Clue], str], declared: str | None) -> tuple[Family, str | None]:
    """All that a model's families say, and the versions of those that have one."""

    def fits(rule: dict[Clue, str]) -> bool:
        return all(regex.search(rule[clue], look_up(clue), regex.I if clue == "name" else 0) for clue in rule)

    own = {name: each for name, each in families().items() if any(map(fits, each.when)) and name != declared}
    own |= {declared: families()[declared]} if declared else {}
    needs = {key: getattr(each, key) for each in own.values() for key in each.model_fields_set}
    return Family(**needs), "+".join(f"{name}@{each.version}" for name, each in own.items() if each.version) or None
