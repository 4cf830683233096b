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
    """What two files are joined by."""
    return metadata.get("unit_key", id)


def is_language(spelling: str | None, wanted: Language) -> bool:
    """Whatever its region. A file that names no language, or none that is known, may be in any."""
    found = find_language((spelling or "").replace("@latin", "-Latn").partition("@")[0]) if spelling else None
    return not found or bool(match_language(wanted, [f"{found.code}-{found.script}"]))


def checked_pair(path: Path, source: str | None, target: str | None, pair: Pair | None) -> dict[str, str]:
    """The metadata that names the file's own pair, if none is given."""
    if pair and not (is_language(source, pair.source) and is_language(target, pair.target)):
        own = f"from {source} into {target}" if source and target else f"into {target}" if target else f"from {source}"
        raise InputError(f"{path} translates {own}, and the pair is {pair}. Check the pair, or the file's header.")
    sides = [find_language(side or "") for side in (source, target)]
    return {"pair": f"{sides[0]}-{sides[1]}"} if all(sides) and not pair else {}
