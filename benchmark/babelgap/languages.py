"""The language table: any usual spelling of a tag leads to one Language."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import langcodes

from babelgap.errors import InputError
from babelgap.files.locations import CONFIGS

# Scripts that put no space between words, with the BLEU tokenizer for a language that is not in the table.
_UNSPACED = {"Hans": "zh", "Hant": "zh", "Jpan": "ja-mecab"} | dict.fromkeys(
    ("Thai", "Laoo", "Khmr", "Mymr", "Tibt"), "char"
)


@dataclass(frozen=True)
class Language:
    tag: str
    code: str
    script: str
    region: str | None
    name: str
    family: str | None
    subfamily: str | None
    resource: str | None
    tokenizer: str
    nllb: str

    @property
    def spaced(self) -> bool:
        return self.script not in _UNSPACED

    def __str__(self) -> str:
        return self.tag


@dataclass(frozen=True)
class Pair:
    source: Language
    target: Language

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"


@cache
def _table() -> list[dict[str, str]]:
    with (CONFIGS / "languages.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@cache
def find_language(spelling: str) -> Language | None:
    """The language of a tag (`zh`, `zh-CN`, `cmn_Hans`) or of an English name in the table."""
    spelling = spelling.strip()
    named = next((row for row in _table() if row["name"].casefold() == spelling.casefold()), None)
    try:
        parsed = langcodes.Language.get(f"{named['code']}-{named['script']}" if named else spelling)
    except ValueError:
        return None
    if not parsed.language or not parsed.is_valid() or parsed.extlangs or parsed.variants or parsed.extensions:
        return None
    parsed = parsed.prefer_macrolanguage()
    code, region = str(parsed.language), parsed.territory
    rows = [row for row in _table() if row["code"] == code]
    usual = rows[0]["script"] if rows else _likely_script(code, None)
    script = parsed.script or (_likely_script(code, region) if region else usual)
    if code == "ko" and script == "Hang":  # FLORES's name for ordinary Korean text
        script = usual
    row = next((row for row in rows if row["script"] == script), rows[0] if rows else {})
    name = row.get("name") or parsed.language_name()
    exact = row.get("script", usual) == script
    details = ([] if exact else [f"{parsed.script_name() if parsed.script else script} script"]) + (
        [parsed.territory_name()] if region else []
    )
    implied = _likely_script(code, region) if region else usual
    return Language(
        tag="_".join(filter(None, (code, script if script != implied else None, region))),
        code=code,
        script=script,
        region=region,
        name=f"{name} ({', '.join(details)})" if details else name,
        family=row.get("family"),
        subfamily=row.get("subfamily"),
        resource=row.get("resource"),
        tokenizer=row["tokenizer"] if row and exact else _UNSPACED.get(script, "13a"),
        nllb=row["nllb"] if row and exact else f"{parsed.to_alpha3()}_{script}",
    )


def _likely_script(code: str, region: str | None) -> str:
    return langcodes.Language.make(language=code, territory=region).maximize().script or "Latn"


def language(spelling: str) -> Language:
    found = find_language(spelling)
    if found is None:
        raise InputError(f"{spelling!r} is not a language. Use a tag such as de, pt_BR or zho_Hans.")
    return found


def parse_pair(spelling: str) -> Pair:
    parts = spelling.strip().split("-")
    splits = [("-".join(parts[:cut]), "-".join(parts[cut:])) for cut in range(1, min(len(parts), 8))]
    readings = [
        Pair(source, target)
        for left, right in splits
        if (source := find_language(left)) and (target := find_language(right))
    ]
    if len(readings) > 1:
        raise InputError(f"The pair {spelling!r} can be read as {' or '.join(map(str, readings))}. Write one of those.")
    if not readings:
        unknown = [part for part in parts if not find_language(part)] if len(parts) == 2 else []
        cause = f"{unknown[0]!r} is not a language tag" if unknown else "it needs two language tags"
        raise InputError(f"{spelling!r} is not a language pair: {cause}. Write it like de-en, en-zh_Hant or pt_BR-en.")
    if readings[0].source == readings[0].target:
        raise InputError(f"The pair {spelling!r} has the same language on both sides. Write it like de-en.")
    return readings[0]


def match_language(wanted: Language, spellings: Iterable[str]) -> str | None:
    """The one spelling that means `wanted`. `en` matches `en_US` if that is the only English."""
    offered = {spelling: found for spelling in spellings if (found := find_language(spelling))}
    close = [
        spelling
        for spelling, found in offered.items()
        if (found.code, found.script) == (wanted.code, wanted.script)
        and (found.region == wanted.region or not found.region or not wanted.region)
    ]
    best = [spelling for spelling in close if offered[spelling].region == wanted.region] or close
    if len(best) > 1:
        raise InputError(f"{wanted} could mean {' or '.join(best)}. Name one of them.")
    return best[0] if best else None


def spoken_names(spoken: Language) -> list[str]:
    """What a reply may call the language: its English name and its own, longest first."""
    row = next((row for row in _table() if row["code"] == spoken.code), None)
    own = row["own_name"] if row else langcodes.Language.get(spoken.code).autonym()
    english = spoken.name.partition(" (")[0]
    names = {english, english.split()[-1], own, own.partition(" ")[0]}
    return sorted(names, key=lambda name: (-len(name), name))


def names_in(spoken: Language, speaker: Language) -> list[str]:
    """What the speakers of one language call another. Chinese has a name for its speech and one for its writing."""
    name = langcodes.Language.get(spoken.code).language_name(f"{speaker.code}-{speaker.script}")
    return [name, *([f"{name[:-1]}文"] if name.endswith(("语", "語")) else [])]
