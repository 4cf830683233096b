"""What the reader of any format gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from babelgap.errors import InputError
from babelgap.languages import Language, Pair, find_language, match_language
from babelgap.records import Skipped


@dataclass(frozen=True)
class Unit:
    id: str
    source: str | None = None
    target: str | None = None  # the file's own translation: a system's or a reference, as the file is used
    metadata: Mapping[str, str] = field(default_factory=dict)
    references: tuple[str, ...] = ()  # WMT's files hold these and the systems apart
    systems: Mapping[str, str] = field(default_factory=dict)
    fuzzy: bool = False  # unfinished, and so no reference

    @property
    def key(self) -> str:
        return key_of(self.id, self.metadata)


Units = list[Unit | Skipped]


def key_of(id: str, metadata: Mapping[str, str]) -> str:
    """Give what a unit is joined by between two files, which is its id unless its format has something steadier."""
    return metadata.get("unit_key", id)


def is_language(spelling: str | None, expected: Language) -> bool:
    """Tell whether a file's name for a language fits, in any region. None, or an unknown one, fits any language."""
    # gettext writes a script or a variant after an @, as in sr@latin.
    tag = (spelling or "").replace("@latin", "-Latn").partition("@")[0]
    named = find_language(tag) if tag else None
    return not named or bool(match_language(expected, [f"{named.code}-{named.script}"]))


def checked_pair(path: Path, source: str | None, target: str | None, pair: Pair | None) -> dict[str, str]:
    """Refuse a file whose header contradicts the pair. With no pair, give metadata that names the header's own."""
    if pair is None:
        languages = [find_language(side or "") for side in (source, target)]
        return {"pair": f"{languages[0]}-{languages[1]}"} if all(languages) else {}
    if is_language(source, pair.source) and is_language(target, pair.target):
        return {}
    named = " ".join(f"{word} {side}" for word, side in (("from", source), ("into", target)) if side)
    raise InputError(f"{path} translates {named}, and the pair is {pair}. Check the pair, or the file's header.")
