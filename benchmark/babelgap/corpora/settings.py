"""Where a corpus comes from, and which of its segments are used."""

from pathlib import Path
from typing import Literal, Self

import regex
from pydantic import Field, NonNegativeInt, PositiveInt, field_validator, model_validator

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
        return self

    @property
    def label(self) -> str:
        """Give what results call the corpus: its name, or else the stem of its path, or else "files"."""
        name = self.name or self.corpus or self.sacrebleu
        if name:
            return name
        path = self.table if isinstance(self.table, str) else (self.file or self.hub)
        return Path(path).stem if path else "files"
