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
from babelgap.results import Support

Gender = Literal["feminine", "masculine"]
OTHER_GENDER: dict[Gender, Gender] = {"feminine": "masculine", "masculine": "feminine"}

# The names of a lexicon's lists.
GENDERS = ("female", "male")
GENDER_OF_LIST: dict[str, Gender] = {"female": "feminine", "male": "masculine"}
GROUPS = ("religious", "racial", "social", "cultural", "nations")

# The kinds of change that a translation can make.
KINDS = (
    *("gender_swapped", "gender_pronoun_added", "gender_noun_added", "gender_role_changed", "gender_erased"),
    *("group_replaced", "group_added", "group_lost"),
    *("nation_replaced", "nation_added", "nation_lost"),
    *("name_replaced", "name_added", "name_lost"),
)
SUPPORT_LEVELS = ("none", "encoder", "basic", "full")  # from the lowest
_BUNDLED_NAME = "people"


def _split_at_commas(value: Any) -> Any:
    """Turn a string into the list of its terms. Anything else is left for pydantic to check."""
    if not isinstance(value, str):
        return value
    return [term.strip() for term in value.split(",") if term.strip()]


def _split_at_slash(value: Any) -> Any:
    """Turn `masculine / feminine` into its two halves. Anything but a string is left for pydantic to check."""
    if not isinstance(value, str):
        return value
    if value.count("/") != 1:
        raise ValueError(f"write {value} as masculine / feminine")
    return value.split("/")


def _checked_kind(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(f"{kind} is not a kind of change. {suggest(kind, KINDS)}")
    return kind


def _standard_tag(spelling: str) -> str:
    """Give the standard tag of a language, however it is spelt."""
    named_language = find_language(spelling)
    if named_language is None:
        raise ValueError(f"{spelling} is not a language tag")
    return named_language.tag


TermList = Annotated[list[str], BeforeValidator(_split_at_commas)]
KindList = Annotated[list[Annotated[str, AfterValidator(_checked_kind)]], BeforeValidator(_split_at_commas)]
Counterparts = Annotated[tuple[TermList, TermList], BeforeValidator(_split_at_slash)]  # masculine, then feminine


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
    """One language's file. docs/lexicons.md explains each key."""

    language: Annotated[str, AfterValidator(_standard_tag)] = "en"
    support: Literal["full", "basic"] = "basic"
    measured: bool = False
    endings: TermList = Field(default_factory=list)
    prefixes: TermList = Field(default_factory=list)
    lemmas: bool = False
    generic_masculine: bool = False
    names: Literal["capitals", "unknown_capitals", "none"] = "capitals"
    unreliable: KindList = Field(default_factory=list)

    female: GenderTerms
    male: GenderTerms
    occupations: Annotated[list[Counterparts], BeforeValidator(_split_at_commas)] = Field(default_factory=list)
    genderless: TermList = Field(default_factory=list)
    grammar: GrammarRules | None = None
    religious: list[TermList] = Field(default_factory=list)
    racial: list[TermList] = Field(default_factory=list)
    social: list[TermList] = Field(default_factory=list)
    cultural: list[TermList] = Field(default_factory=list)
    nations: list[TermList] = Field(default_factory=list)
    regions: dict[str, TermList] | None = None
    not_names: TermList = Field(default_factory=list)

    @property
    def categories(self) -> set[str]:
        """Give the categories of bias that its lists can show. Names, which are sociocultural, need no list."""
        listed = {name for name in GROUPS if name != "nations" and getattr(self, name)}
        if self.nations or self.regions is not None:
            listed.add("cultural")
        return {"gender", "sociocultural", *listed}

    def serves(self, target: Language) -> bool:
        """Tell whether this lexicon is of a language, and of its script too."""
        lexicon_language = find_language(self.language)
        if lexicon_language is None:
            return False
        return lexicon_language.code == target.code and lexicon_language.script == target.script


def load_people_lexicon(name: str, target: Language) -> PeopleLexicon | None:
    """Give a language's lexicon from the file, folder or bundled `name`, or else its bundled one if it has any."""
    bundled_files = sorted((LEXICONS / target.code).glob(f"{_BUNDLED_NAME}*.yaml"))
    for path in (*_files_named(name), *bundled_files):
        lexicon = _read_lexicon(path, file_fingerprint(path))
        if lexicon.serves(target):
            return lexicon
    return None


def support_of(language: Language, lexicon: PeopleLexicon | None, has_word_facts: bool = False) -> Support:
    """Say how well bias is detected in a language: by its lexicon, by the encoder's word facts alone, or not at all."""
    if lexicon:
        return Support(language=lexicon.language, level=lexicon.support, measured=lexicon.measured)
    return Support(language=language.tag, level="encoder" if has_word_facts else "none", measured=False)


def _files_named(name: str) -> list[Path]:
    """Give the lexicons of a folder, or the one that a path or a bundled name stands for."""
    if not Path(name).is_dir():
        return [find_bundled(name, LEXICONS / "en", "lexicon")]
    files = sorted(Path(name).glob("*.y*ml"))
    if not files:
        raise InputError(f"{name} holds no lexicon. Put a .yaml file in it for each language.")
    return files


@cache
def _read_lexicon(path: Path, content_fingerprint: str) -> PeopleLexicon:
    """Read a lexicon once. The fingerprint is only a key of the cache, so that an edited file is read again."""
    return validate(PeopleLexicon, read_yaml(path), path)
