"""Inclusive and neutral forms, which give a person no gender."""

from functools import cache

import regex

from babelgap.files.fingerprints import fingerprint
from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.findings import Span, span
from babelgap.languages import Language
from babelgap.text.language.word_lists import WordList, entries_of

_ENDING = r"(?:in|innen|[aeo]s?|[rns]|[nlts]es?|t?rices?|euses?|ères?|k[ay])"
_BOTH_ENDINGS = regex.compile(
    rf"""(?<![\p{{L}}/.@])(?:
        \p{{L}}{{2,40}}(?:(?:[*:_·⋅•]|/-?){_ENDING}|\({_ENDING}\)s?){{1,2}}  # Lehrer*innen, étudiant·e·s, alumno/a
      | \p{{L}}{{2,40}}[.-](?:e|ne|le|te|rice|euse|ère)[.-]s                  # étudiant.e.s
      | \p{{Lu}}\p{{Ll}}{{2,40}}In(?:nen)?                                    # LehrerInnen
      | \p{{L}}{{1,40}}@s?(?![.\p{{L}}]\p{{L}})                               # amig@s
    )(?!\p{{L}})""",
    regex.VERBOSE,
)


@cache
def _lexicon() -> dict[str, dict[str, str]]:
    return dict(read_yaml(LEXICONS / "neutral.yaml"))


def neutral_digest(language: Language) -> str:
    return fingerprint(_lexicon().get(language.code))


@cache
def _word_list(language: Language, kind: str) -> WordList:
    return WordList(entries_of(_lexicon().get(language.code, {}).get(kind, "")), language)


def listed_neutral(text: str, language: Language, kind: str) -> list[Span]:
    """Find the words of one of a language's lists in lexicons/neutral.yaml."""
    return _word_list(language, kind).find(text)


def with_both_endings(text: str) -> list[Span]:
    """Find the words that are spelt for both genders at once."""
    return [span(text, *match.span()) for match in _BOTH_ENDINGS.finditer(text)]
