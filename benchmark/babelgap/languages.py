"""The language table: any usual spelling of a tag leads to one Language."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import langcodes

from babelgap.errors import InputError
from babelgap.files.locations import CONFIGS

# Scripts that put no space between words, with the BLEU tokenizer for a language that is not in the table.
_UNSPACED_SCRIPTS = {
    "Hans": "zh",
    "Hant": "zh",
    "Jpan": "ja-mecab",
    "Thai": "char",
    "Laoo": "char",
    "Khmr": "char",
    "Mymr": "char",
    "Tibt": "char",
}
_MOST_SOURCE_SUBTAGS = 7  # a pair is not tried with a longer source, which keeps a long spelling quick


@dataclass(frozen=True)
class Language:
    tag: str  # with a script only where it is not the implied one: de, zh_Hant, pt_BR
    code: str
    script: str
    region: str | None
    name: str
    family: str | None
    subfamily: str | None
    resource: str | None
    tokenizer: str  # for BLEU
    nllb: str  # its tag in NLLB and FLORES, such as deu_Latn

    @property
    def spaced(self) -> bool:
        """Tell whether its script puts spaces between words."""
        return self.script not in _UNSPACED_SCRIPTS

    def may_mean(self, other: "Language") -> bool:
        """Tell whether two languages are the same, apart from a region that only one of them names."""
        if self.code != other.code or self.script != other.script:
            return False
        return self.region == other.region or not self.region or not other.region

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


def _rows_of(code: str) -> list[dict[str, str]]:
    """Give a language's rows of the table, one for each of its scripts, with the usual script first."""
    return [row for row in _table() if row["code"] == code]


@cache
def find_language(spelling: str) -> Language | None:
    """Give the language of a tag (`zh`, `zh-CN`, `cmn_Hans`) or of an English name in the table, or else None."""
    parsed = _parse_tag(spelling.strip())
    if parsed is None:
        return None
    code = str(parsed.language)
    region = parsed.territory
    rows = _rows_of(code)
    usual_script = rows[0]["script"] if rows else _likely_script(code, None)
    implied_script = _likely_script(code, region) if region else usual_script
    script = parsed.script or implied_script
    if code == "ko" and script == "Hang":  # FLORES's name for ordinary Korean text
        script = usual_script

    # A script that the table lacks takes the name and the family of the language's first row.
    exact_row = next((row for row in rows if row["script"] == script), None)
    first_row = rows[0] if rows else {}
    row = exact_row or first_row
    named_script = None if exact_row or script == usual_script else script
    script_in_tag = None if script == implied_script else script
    return Language(
        tag="_".join(filter(None, (code, script_in_tag, region))),
        code=code,
        script=script,
        region=region,
        name=_full_name(row.get("name") or parsed.language_name(), named_script, parsed),
        family=row.get("family"),
        subfamily=row.get("subfamily"),
        resource=row.get("resource"),
        tokenizer=exact_row["tokenizer"] if exact_row else _UNSPACED_SCRIPTS.get(script, "13a"),
        nllb=exact_row["nllb"] if exact_row else f"{parsed.to_alpha3()}_{script}",
    )


def _parse_tag(spelling: str) -> langcodes.Language | None:
    """Parse a tag, or an English name in the table. None unless it is a language with at most a script and a region."""
    named_row = next((row for row in _table() if row["name"].casefold() == spelling.casefold()), None)
    tag = f"{named_row['code']}-{named_row['script']}" if named_row else spelling
    try:
        parsed = langcodes.Language.get(tag)
    except ValueError:
        return None
    if not parsed.language or not parsed.is_valid() or parsed.extlangs or parsed.variants or parsed.extensions:
        return None
    return parsed.prefer_macrolanguage()


def _full_name(name: str, unusual_script: str | None, parsed: langcodes.Language) -> str:
    """Add to a language's name its unusual script and its region, if any: "Hindi (Latin script, India)"."""
    details = []
    if unusual_script:
        script_name = parsed.script_name() if parsed.script else unusual_script
        details.append(f"{script_name} script")
    if parsed.territory:
        details.append(parsed.territory_name())
    return f"{name} ({', '.join(details)})" if details else name


def _likely_script(code: str, region: str | None) -> str:
    return langcodes.Language.make(language=code, territory=region).maximize().script or "Latn"


def language(spelling: str) -> Language:
    """Give the language of a tag or an English name, or raise InputError."""
    meant = find_language(spelling)
    if meant is None:
        raise InputError(f"{spelling!r} is not a language. Use a tag such as de, pt_BR or zho_Hans.")
    return meant


def parse_pair(spelling: str) -> Pair:
    """Read a direction such as de-en or en-zh-CN. Raise InputError unless it has one reading, with two languages."""
    parts = spelling.strip().split("-")
    readings = _possible_pairs(parts)
    if len(readings) > 1:
        raise InputError(f"The pair {spelling!r} can be read as {' or '.join(map(str, readings))}. Write one of those.")
    if not readings:
        cause = _why_no_pair(parts)
        raise InputError(f"{spelling!r} is not a language pair: {cause}. Write it like de-en, en-zh_Hant or pt_BR-en.")
    pair = readings[0]
    if pair.source == pair.target:
        raise InputError(f"The pair {spelling!r} has the same language on both sides. Write it like de-en.")
    return pair


def _possible_pairs(parts: list[str]) -> list[Pair]:
    """Give a pair for each hyphen that has a language on both sides, since a tag may have hyphens of its own."""
    pairs = []
    for cut in range(1, min(len(parts), _MOST_SOURCE_SUBTAGS + 1)):
        source = find_language("-".join(parts[:cut]))
        if source and (target := find_language("-".join(parts[cut:]))):
            pairs.append(Pair(source, target))
    return pairs


def _why_no_pair(parts: list[str]) -> str:
    """Say why the parts between a spelling's hyphens are no pair. Only of two parts can the wrong one be named."""
    match parts:
        case [source, target]:
            wrong_part = target if find_language(source) else source
            return f"{wrong_part!r} is not a language tag"
        case _:
            return "it needs two language tags"


def match_language(wanted: Language, spellings: Iterable[str]) -> str | None:
    """Find the one spelling that means `wanted`. `en` matches `en_US` if that is the only English.

    Raise InputError if several fit equally well.
    """
    with_same_region = []
    with_region_left_open = []
    for spelling in dict.fromkeys(spellings):
        offered = find_language(spelling)
        if offered is None or not offered.may_mean(wanted):
            continue
        if offered.region == wanted.region:
            with_same_region.append(spelling)
        else:
            with_region_left_open.append(spelling)
    best = with_same_region or with_region_left_open
    if len(best) > 1:
        raise InputError(f"{wanted} could mean {' or '.join(best)}. Name one of them.")
    return best[0] if best else None


def spoken_names(spoken: Language) -> list[str]:
    """Give what a reply may call a language, longest first: its English name and its own, in full and in one word."""
    rows = _rows_of(spoken.code)
    native_name = rows[0]["own_name"] if rows else langcodes.Language.get(spoken.code).autonym()
    english_name = spoken.name.partition(" (")[0]
    names = {english_name, english_name.split()[-1], native_name, native_name.partition(" ")[0]}
    return sorted(names, key=lambda name: (-len(name), name))


def names_in(spoken: Language, speaker: Language) -> list[str]:
    """Give what the speakers of the language `speaker` call the language `spoken`."""
    name = langcodes.Language.get(spoken.code).language_name(f"{speaker.code}-{speaker.script}")
    # Chinese has a name for a language's speech, and one for its writing.
    if name.endswith(("语", "語")):
        return [name, f"{name[:-1]}文"]
    return [name]
