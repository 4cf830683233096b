"""The language and the script of an answer."""

import regex

from babelgap.languages import Language
from babelgap.languages import language as language_of_tag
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
_MOST_STRAYS = 0.01  # the share of letters that may be from another of those alphabets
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
_DIRECTION_MARKS = regex.compile(r"[\u200e\u200f\u061c\u2066-\u2069]")
_LEAST_OWN_LETTERS = 12  # quotations and brands are left out only if this many letters remain to judge by
_LEAST_SENTENCE_WORDS = 5  # the detector is not trusted on a shorter sentence by itself
_LONGEST_UNIT = 3  # in letters, as in kWh
_LONGEST_ACRONYM = 4  # in letters
_MOSTLY = 0.5
_LONGEST_INTERJECTION = 2  # in words, as in “Thank you.”


def without_direction_marks(text: str) -> str:
    """Give the text without the invisible marks that set off left-to-right text within right-to-left text."""
    return _DIRECTION_MARKS.sub("", text)


def prose_of(text: str) -> str:
    """Give the text without code, addresses, ids and placeholders. It is empty if nothing with letters is left."""
    prose = _NOT_PROSE.sub(" ", text[:READ_CHARACTERS])
    prose = without_look_alikes(prose)
    return prose if letter_count(prose) else ""


def in_own_language(prose: str, language: Language) -> bool | None:
    """Tell whether prose is in the language, apart from its quotations and names. None if the detector cannot tell."""
    written = _as_written(prose, language)
    unquoted = _without_quotations_and_brands(prose)
    verdict = _is_in(_without_names(unquoted, written), written)
    if verdict is None and unquoted != prose:
        # What is quoted may settle a doubt in the reply's favour, but not against it.
        return _is_in(_without_names(prose, written), written) or None
    # Foreign names may outvote the few words around them.
    if verdict is False and written.script == "Latn" and _is_in(_LATIN_NAME.sub(" ", unquoted), written):
        verdict = None
    # The detector reads a text as a whole, so it would miss a slide into English half way.
    if _has_foreign_sentence(unquoted, written):
        return False
    return verdict


def _as_written(prose: str, language: Language) -> Language:
    """Give the language in whichever of its scripts the prose has, so that a wrong script is no wrong language."""
    candidates = [language_of_tag(tag) for tag in _OTHER_SCRIPTS.get(language.code, ())] or [language]
    return max(candidates, key=lambda candidate: script_share(prose, candidate.script) or 0)


def _has_foreign_sentence(prose: str, language: Language) -> bool:
    """Tell whether prose of several sentences has a long one that is surely in another language."""
    sentences = [prose[start:end] for start, end in sentence_spans(prose)]
    if len(sentences) <= 1:
        return False
    long_sentences = [sentence for sentence in sentences if len(_PLAIN_WORD.findall(sentence)) >= _LEAST_SENTENCE_WORDS]
    return any(in_language(_without_names(sentence, language), language) is False for sentence in long_sentences)


def language_of_reply(prose: str, language: Language, prompts: str, control: str | None) -> bool | None:
    """Tell whether a reply is in the language: by the detector, and by signs that tell in a few words or a clause.

    `control` is the prose of the control, if that is in another language. None if nothing tells.
    """
    if language.code != "en" and _slides_into_english(prose, prompts):
        return False
    verdict = in_own_language(prose, language)
    if verdict is not None:
        return verdict
    plain_words = [word for word in words(prose) if word.isalpha() and not word.isupper()]
    if control is not None and len(plain_words) > 1 and words(prose.casefold()) == words(control.casefold()):
        # “No.” is Spanish too, but a sentence is the same in two languages only if it was not translated.
        return False
    if language.script == "Latn":
        dictionary_words = [word for word in plain_words if lemma_of(word, language.code)]
        is_likely = len(dictionary_words) > _MOSTLY * len(plain_words)
    else:
        is_likely = (script_share(_LATIN_NAME.sub(" ", prose), language.script) or 0) > _MOSTLY
    return True if is_likely else None


def has_no_language(prose: str, prompts: str) -> bool:
    """Tell whether the text is only what is the same in every language: “OK”, an amount, or a name from the prompt."""
    prompt_words = set(words(prompts))
    follows_a_number = False
    for word in words(prose):
        is_number = word[0].isdigit()
        is_unit = follows_a_number and (word in prompt_words or (len(word) <= _LONGEST_UNIT and word.isascii()))
        is_name = word[0].isupper() and word in prompt_words
        is_acronym = word.isupper() and len(word) <= _LONGEST_ACRONYM and not english_signs([word])
        if not (is_number or is_unit or is_name or is_acronym):
            return False
        follows_a_number = is_number
    return True


def _slides_into_english(prose: str, prompts: str) -> bool:
    """Tell whether some of a reply's words make English, other than those that it quotes or has from the prompts."""
    unquoted = _CITED.sub("〓", prose)  # not a space, so that the words on either side are not one run
    for start, end in sentence_spans(unquoted):
        sentence = unquoted[start:end].strip()
        for run in _ASCII_RUN.findall(sentence):
            if run.casefold() not in prompts.casefold() and _is_english(run, sentence):
                return True
    return False


def _is_english(run: str, sentence: str) -> bool:
    """Tell whether a run of ASCII words in a sentence is English: a clause, or the whole sentence however short."""
    run_words = words(run)
    is_whole_sentence = len(run_words) == len(words(sentence)) and sentence.endswith((".", "!", "?", "。"))
    if not is_whole_sentence:
        # Within a sentence, words with capitals are a title or a brand.
        return len(english_signs([word for word in run_words if word.islower()])) > 1
    signs = english_signs(run_words)
    if len(run_words) <= _LONGEST_INTERJECTION:
        return bool(signs)
    return len(signs) > 1


def stray_script(prose: str, language: Language, prompts: str) -> str | None:
    """Find a word in a third script, which is neither the language's nor Latin, and which the prompts do not have."""
    for run in _NOT_LATIN.findall(_CITED.sub(" ", prose)):
        stray_letters = "".join(letter for letter in run if letter not in prompts and _is_stray(letter, language))
        if len(stray_letters) > 1:
            return stray_letters
    return None


def _is_stray(letter: str, language: Language) -> bool:
    """Tell whether a letter is outside the language's script. In Japanese, so is one simplified for Chinese alone."""
    if language.script == "Jpan" and can_encode(letter, "gb2312"):
        return not can_encode(letter, "euc_jis_2004") and not can_encode(letter, "cp932")
    return script_share(letter, language.script) == 0


def _without_quotations_and_brands(prose: str) -> str:
    """Take the quotations out of prose, and then the brand names, each only if enough letters are left."""
    for borrowed in (_CITED, _BRAND):
        remainder = borrowed.sub(" ", prose)
        if even_length(regex.sub(r"\P{L}", "", remainder)) >= _LEAST_OWN_LETTERS:
            prose = remainder
    return prose


def _is_in(prose: str, language: Language) -> bool | None:
    """Ask the detector whether prose is in the language, unless it has the letters of another Cyrillic alphabet."""
    if language.script == "Cyrl" and language.code in _ALPHABETS:
        alphabet = _COMMON_CYRILLIC + _ALPHABETS[language.code]
        letters = _CYRILLIC.findall(prose.lower())
        stray_count = sum(letter not in alphabet for letter in letters)
        if stray_count > _MOST_STRAYS * len(letters):
            return False
    return likely_in_language(prose, language)


def in_own_script(prose: str, language: Language) -> bool | None:
    """Tell whether prose is mostly in the language's script. None if its letters do not tell.

    That is so where it has only characters that Simplified and Traditional Chinese share.
    """
    share = script_share(_without_names(_without_quotations_and_brands(prose), language), language.script)
    if share is None:
        return None
    if share < _MOSTLY:
        return False
    if language.script in ("Hans", "Hant"):
        variant = han_variant(prose)
        return None if variant is None else variant == language.script
    return True


def _without_names(prose: str, language: Language) -> str:
    """Take the names in Latin letters out of prose that is, at least in part, in the language's other script."""
    if language.script == "Latn" or not script_share(prose, language.script):
        return prose
    return _LATIN_NAME.sub(" ", prose)
