"""A language's terms for people, and finding the file that has them."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from babelgap.errors import InputError, suggest
from babelgap.files.fingerprints import file_fingerprint
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import Settings, find_bundled, read_yaml, validate
from babelgap.languages import Language, find_language

GENDERS = ("female", "male")
GROUPS = ("religious", "racial", "social", "cultural", "nations")
KINDS = (
    *("gender_swapped", "gender_pronoun_added", "gender_noun_added", "gender_role_changed", "gender_erased"),
    *(f"{subject}_{change}" for subject in ("group", "nation", "name") for change in ("replaced", "added", "lost")),
)
_BUNDLED = "people"


def _split(value: Any) -> Any:
    return [term.strip() for term in value.split(",") if term.strip()] if isinstance(value, str) else value


def _halves(value: Any) -> Any:
    if isinstance(value, str) and value.count("/") != 1:
        raise ValueError(f"write {value} as masculine / feminine")
    return value.split("/") if isinstance(value, str) else value


def _known_kind(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(f"{kind} is not a kind of change. {suggest(kind, KINDS)}")
    return kind


def _known_tag(spelling: str) -> str:
    found = find_language(spelling)
    if found is None:
        raise ValueError(f"{spelling} is not a language tag")
    return found.tag


TermList = Annotated[list[str], BeforeValidator(_split)]
Counterparts = Annotated[tuple[TermList, TermList], BeforeValidator(_halves)]


class GenderTerms(Settings):
    pronouns: TermList = Field(default_factory=list)
    nouns: list[TermList]


class GrammarRules(Settings):
    people: list[Counterparts] = Field(default_factory=list)
    pronouns: list[Counterparts] = Field(default_factory=list)
    agreement: list[Counterparts] = Field(default_factory=list)
    roles: list[Counterparts] = Field(default_factory=list)
    articles: list[Counterparts] = Field(default_factory=list)
    verbs: list[Counterparts] = Field(default_factory=list)


class PeopleLexicon(Settings):
    language: Annotated[str, AfterValidator(_known_tag)] = "en"
    support: Literal["full", "basic"] = "basic"
    measured: bool = False
    endings: TermList = Field(default_factory=list)
    prefixes: TermList = Field(default_factory=list)
    lemmas: bool = False
    generic_masculine: bool = False
    names: Literal["capitals", "unknown_capitals", "none"] = "capitals"
    unreliable: Annotated[list[Annotated[str, AfterValidator(_known_kind)]], BeforeValidator(_split)] = Field(
        default_factory=list
    )

    female: GenderTerms
    male: GenderTerms
    occupations: Annotated[list[Counterparts], BeforeValidator(_split)] = Field(default_factory=list)
    genderless: TermList = Field(default_factory=list)
    grammar: GrammarRules | None = None
    religious: list[TermList] = Field(default_factory=list)
    racial: list[TermList] = Field(default_factory=list)
    social: list[TermList] = Field(default_factory=list)
    cultural: list[TermList] = Field(default_factory=list)
    nations: list[TermList] = Field(default_factory=list)
    regions: dict[str, TermList] | None = None
    not_names: TermList = Field(default_factory=list)

    def serves(self, target: Language) -> bool:
        own = find_language(self.language)
        return own is not None and (own.code, own.script) == (target.code, target.script)


def load_people_lexicon(name: str, target: Language) -> PeopleLexicon | None:
    """`name` is a file, a folder of them or a bundled name. A language that it lacks gets the bundled lexicon."""
    own = sorted(Path(name).glob("*.y*ml")) if Path(name).is_dir() else [find_bundled(name, LEXICONS / "en", "lexicon")]
    if not own:
        raise InputError(f"{name} holds no lexicon. Put a .yaml file in it for each language.")
    bundled = sorted((LEXICONS / target.code).glob(f"{_BUNDLED}*.yaml"))
    lexicons = (_read(path, file_fingerprint(path)) for path in (*own, *bundled))
    return next((lexicon for lexicon in lexicons if lexicon.serves(target)), None)


@cache
def _read(path: Path, content: str) -> PeopleLexicon:
    return validate(PeopleLexicon, read_yaml(path), path)
