"""Where a corpus comes from, and which of its segments are used."""

from pathlib import Path
from typing import Literal, Self

import regex
from pydantic import Field, NonNegativeInt, PositiveInt, field_validator, model_validator

from babelgap.files.settings import Settings

SOURCES = ("file", "corpus", "sacrebleu", "hub", "table", "files")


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

    @field_validator("match")
    @classmethod
    def _compiles(cls, pattern: str | None) -> str | None:
        try:
            regex.compile(pattern or "")
        except regex.error as error:
            raise ValueError(f"not a regular expression ({error})") from error
        return pattern

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        given = [source for source in SOURCES if getattr(self, source)]
        if len(given) != 1:
            raise ValueError(f"give exactly one of: {', '.join(SOURCES)}")
        fitting = {
            "path": ("corpus",),
            "revision": ("corpus", "hub"),
            "subset": ("hub",),
            "split": ("corpus", "hub"),
            "columns": ("hub", "table", "file"),
            "encoding": ("table", "file", "files"),
        }
        for setting, sources in fitting.items():
            if getattr(self, setting) and given[0] not in sources:
                raise ValueError(f"`{setting}` goes with {' or '.join(sources)}, not with {given[0]}")
        return self

    @property
    def label(self) -> str:
        own = self.table if isinstance(self.table, str) else self.file or self.hub
        return self.name or self.corpus or self.sacrebleu or (Path(own).stem if own else "files")
