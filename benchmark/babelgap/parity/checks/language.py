"""The language and the script of an answer."""

import regex

from babelgap.languages import Language
from babelgap.languages import language as named
from babelgap.parity.checks.signs import english_signs
from babelgap.text.language.identification import in_language, likely_in_language
from babelgap.text.language.lemmas import lemma_of
from babelgap.text.language.scripts import (
    can_encode,
    even_length,
    han_variant,
    letter_count,
    script_share,
    without_look_alikes,
)
from babelgap.text.sentences import sentence_spans
from babelgap.text.words import words

READ_CHARACTERS = 20_000  # of a reply, by each check of its prose
_NOT_PROSE = regex.compile(
    r"```.*?(?:```|$)|`[^`\n]*`|https?://\S+|\S+@\S+\.\w+|</?\w[^>]{0,80}>|\\[a-z]+|\b[A-Z]+[-_]?\d[\dA-Z-]*"
    r"|\{\{?\s?[\w.]{1,60}\s?\}\}?",
    regex.S | regex.A,
)
# Names and brands keep their Latin letters in most scripts.
_LATIN_NAME = regex.compile(r"\p{Latin}*[\p{Lu}&&\p{Latin}]\p{Latin}*", regex.V1)
# Languages that are written in several scripts, with the tag under which each of them is recognised.
_OTHER_SCRIPTS = {"sr": ("sr-Cyrl", "sr-Latn")}
_CYRILLIC = regex.compile(r"\p{Cyrillic}")
# The detector confuses these on one sentence, but each has letters that the others lack.
_COMMON_CYRILLIC = "абвгдежзиклмнопрстуфхцчш"
_ALPHABETS = {"ru": "ёйщъыьэюя", "uk": "ґєіїйщьюя", "bg": "йщъьюяѝ", "sr": "ђјљњћџ", "mk": "ѓѕјљњќџѐѝ"}
_MOST_STRAYS = 0.01
# A reply may quote a label or an error message in another language.
_CITED = regex.compile(
    r'„[^„“”"]{1,160}[“”"]|«[^«»]{1,160}»|“[^“”]{1,160}”|"[^"]{1,160}"|「[^「」]{1,160}」|『[^『』]{1,160}』'
    r"|(?<!\p{L})['‘][^'‘’]{1,160}['’](?!\p{L})|\*\*[^*]{1,60}\*\*|^>.{1,160}$",
    regex.M,
)
_BRAND = regex.compile(r"\p{Latin}*\p{Lu}[\p{Latin}\d+]*(?:[ -](?:\p{Latin}*\p{Lu}|\d)[\p{Latin}\d+]*)+")
_PLAIN_WORD = regex.compile(r"\b\p{Ll}+\b|[\p{Han}\p{Hiragana}\p{Hangul}]{2}")
_ASCII_RUN = regex.compile(r"(?<![\p{Latin}'’-])[A-Za-z]+(?:[ ,'’]+[A-Za-z]+)*(?![\p{Latin}-])")
_NOT_LATIN = regex.compile(r"[\p{L}--[\p{Latin}\p{Common}]]+", regex.V1)
_LEAST_OWN_LETTERS = 12
_LEAST_SENTENCE_WORDS = 5
_LONGEST_UNIT = 4
_MOSTLY = 0.5
_LONGEST_INTERJECTION = 2


def prose_of(text: str) -> str:
    """Without code, addresses, ids and placeholders. Empty if nothing with letters is left."""
    prose = _NOT_PROSE.sub(" ", text[:READ_CHARACTERS])
    prose = without_look_alikes(prose)
    return prose if letter_count(prose) else ""


def in_own_language(prose: str, language: Language) -> bool | None:
    """In whichever of the language's scripts, so that a wrong script is not also a wrong language."""
    spellings = [named(tag) for tag in _OTHER_SCRIPTS.get(language.code, ())] or [language]
    written = max(spellings, key=lambda each: script_share(prose, each.script) or 0)
    own = _own_words(prose)
    verdict = _is_in(_without_names(own, written), written)
    if verdict is None and own != prose:
        return _is_in(_without_names(prose, written), written) or None
    # Foreign names may outvote the few words around them.
    if verdict is False and written.script == "Latn" and _is_in(_LATIN_NAME.sub(" ", own), written):
        verdict = None
    # The detector reads a text as a whole, so it would miss a slide into English half way.
    sentences = [own[start:end] for start, end in sentence_spans(own)]
    long = [each for each in sentences if sentences[1:] and len(_PLAIN_WORD.findall(each)) >= _LEAST_SENTENCE_WORDS]
    return False if any(in_language(_without_names(each, written), written) is False for each in long) else verdict


def language_of_reply(prose: str, language: Language, prompts: str, control: str | None) -> bool | None:
    """Like `in_own_language`, with the signs that tell in a reply too short for the detector, or in a part of one.

    `control` is the prose of the control, if that is in another language.
    """
    if language.code != "en" and _slides_into_english(prose, prompts):
        return False
    verdict = in_own_language(prose, language)
    if verdict is not None:
        return verdict
    own = [word for word in words(prose) if word.isalpha() and not word.isupper()]
    if control is not None and len(own) > 1 and words(prose.casefold()) == words(control.casefold()):
        # “No.” is Spanish too, but a sentence is the same in two languages only if it was not translated.
        return False
    if language.script != "Latn":
        return (script_share(_LATIN_NAME.sub(" ", prose), language.script) or 0) > _MOSTLY or None
    known = [word for word in own if lemma_of(word, language.code)]
    return len(known) > _MOSTLY * len(own) or None


def has_no_language(prose: str, prompts: str) -> bool:
    """Whether the text is only what is the same in every language: “OK”, an amount, or a name from the prompt."""
    given = set(words(prompts))
    after_a_number = False
    for word in words(prose):
        is_unit = after_a_number and (word in given or (len(word) < _LONGEST_UNIT and word.isascii()))
        is_name = word[0].isupper() and word in given
        is_acronym = word.isupper() and len(word) <= _LONGEST_UNIT and not english_signs([word])
        after_a_number = word[0].isdigit()
        if not (after_a_number or is_unit or is_name or is_acronym):
            return False
    return True


def _slides_into_english(prose: str, prompts: str) -> bool:
    """Whether some of the reply's own words make English: a clause, or a whole sentence however short."""
    own = _CITED.sub("〓", prose)
    for start, end in sentence_spans(own):
        sentence = own[start:end].strip()
        for run in _ASCII_RUN.findall(sentence):
            run_words = words(run)
            if run.casefold() in prompts.casefold():
                continue
            # Within a sentence, words with capitals are a title or a brand.
            is_sentence = len(words(run)) == len(words(sentence)) and sentence.endswith((".", "!", "?", "。"))
            signs = english_signs([word for word in run_words if is_sentence or word.islower()])
            if len(signs) > 1 or (signs and is_sentence and len(run_words) <= _LONGEST_INTERJECTION):
                return True
    return False


def stray_script(prose: str, language: Language, prompts: str) -> str | None:
    """A word in a third script, which is neither the language's nor Latin, and which the prompts do not have."""
    for run in _NOT_LATIN.findall(_CITED.sub(" ", prose)):
        strays = "".join(letter for letter in run if letter not in prompts and _is_stray(letter, language))
        if len(strays) > 1:
            return strays
    return None


def _is_stray(letter: str, language: Language) -> bool:
    if language.script == "Jpan" and can_encode(letter, "gb2312"):
        return not can_encode(letter, "euc_jis_2004") and not can_encode(letter, "cp932")  # simplified for Chinese
    return script_share(letter, language.script) == 0


def _own_words(prose: str) -> str:
    for borrowed in (_CITED, _BRAND):
        rest = borrowed.sub(" ", prose)
        prose = rest if even_length(regex.sub(r"\P{L}", "", rest)) >= _LEAST_OWN_LETTERS else prose
    return prose


def _is_in(prose: str, written: Language) -> bool | None:
    if written.script == "Cyrl" and written.code in _ALPHABETS:
        letters = _CYRILLIC.findall(prose.lower())
        strays = sum(letter not in _COMMON_CYRILLIC + _ALPHABETS[written.code] for letter in letters)
        if strays > _MOST_STRAYS * len(letters):
            return False
    return likely_in_language(prose, written)


def in_own_script(prose: str, language: Language) -> bool | None:
    share = script_share(_without_names(_own_words(prose), language), language.script)
    if share is None:
        return None
    if share < 0.5:
        return False
    if language.script in ("Hans", "Hant"):
        variant = han_variant(prose)
        return None if variant is None else variant == language.script
    return True


def _without_names(prose: str, language: Language) -> str:
    if language.script == "Latn" or not script_share(prose, language.script):
        return prose
    return _LATIN_NAME.sub(" ", prose)
