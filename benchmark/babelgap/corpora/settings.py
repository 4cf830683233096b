"""Where a corpus comes from, and which of its segments are used."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

import regex
from pydantic import Field, NonNegativeInt, PositiveInt, StringConstraints, field_validator, model_validator

from babelgap.files.settings import Settings

SOURCES = ("file", "corpus", "sacrebleu", "hub", "table", "files")
# The settings that go with only some of the sources.
_SOURCES_OF_SETTING = {
    "path": ("corpus",),
    "revision": ("corpus", "hub"),
    "subset": ("hub",),
    "split": ("corpus", "hub"),
    "columns": ("hub", "table", "file"),
    "encoding": ("table", "file", "files"),
}


Noise = Literal["typos", "case", "punctuation"]
_MOST_TERMS = 100
Term = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Swaps(Settings):
    terms: list[Term] = Field(min_length=2, max_length=_MOST_TERMS)
    replace: list[Term] | None = None  # the corpus's words that they stand in for. By default, the terms themselves

    @field_validator("terms")
    @classmethod
    def _each_once(cls, terms: list[str]) -> list[str]:
        if len(set(terms)) < len(terms):
            raise ValueError("give each term once")
        return terms


class CorpusSettings(Settings):
    name: str | None = None
    corpus: str | None = None
    sacrebleu: str | None = None
    hub: str | None = None
    table: str | dict[str, str] | None = None
    file: str | None = None
    files: dict[str, str | list[str]] | None = None

    path: str | None = None  # a local copy of the hub repository
    revision: str | None = None
    subset: str | None = None
    split: str | None = None
    columns: dict[str, str | list[str]] = Field(default_factory=dict)
    encoding: str | None = None
    references: bool = True  # without them, only the scorers that need none run

    pairs: list[str] | None = None
    domain: str | None = None
    limit: PositiveInt | None = None
    sample: Literal["first", "random"] | None = None
    seed: NonNegativeInt = 0
    match: str | None = None

    swaps: Swaps | None = None
    noise: list[Noise] = Field(default_factory=list)

    @field_validator("swaps", mode="before")
    @classmethod
    def _terms_alone(cls, swaps: Any) -> Any:
        return {"terms": swaps} if isinstance(swaps, list) else swaps

    @field_validator("noise", mode="before")
    @classmethod
    def _all_or_one(cls, noise: Any) -> Any:
        """Take true for every kind of noise, false for none, and one kind for a list of it."""
        if isinstance(noise, bool):
            return list(get_args(Noise)) if noise else []
        return [noise] if isinstance(noise, str) else noise

    @field_validator("match")
    @classmethod
    def _compiles(cls, pattern: str | None) -> str | None:
        """Refuse a `match` that is not a regular expression."""
        try:
            regex.compile(pattern or "")
        except regex.error as error:
            raise ValueError(f"not a regular expression ({error})") from error
        return pattern

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        """Refuse a corpus with no source or with several, or with a setting that does not go with its source."""
        named_sources = [source for source in SOURCES if getattr(self, source)]
        if len(named_sources) != 1:
            raise ValueError(f"give exactly one of: {', '.join(SOURCES)}")
        [source] = named_sources
        for setting, fitting_sources in _SOURCES_OF_SETTING.items():
            if getattr(self, setting) and source not in fitting_sources:
                raise ValueError(f"`{setting}` goes with {' or '.join(fitting_sources)}, not with {source}")
        if self.swaps and self.noise:
            raise ValueError("give `swaps` or `noise`. For both, list the corpus twice")
        if len(set(self.noise)) < len(self.noise):
            raise ValueError("give each kind of noise once")
        return self

    @property
    def label(self) -> str:
        """Give what results call the corpus: its name, or else the stem of its path, or else "files"."""
        if self.name:
            return self.name
        path = self.table if isinstance(self.table, str) else (self.file or self.hub)
        name = self.corpus or self.sacrebleu or (Path(path).stem if path else "files")
        if self.swaps:
            return f"{name}-swaps"
        return f"{name}-noise" if self.noise else name
