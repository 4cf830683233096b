"""Whether a text is in the language that it should be in."""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import regex

from babelgap.languages import Language, Pair
from babelgap.text.language.scripts import can_encode, letter_count, script_share

# Scripts that several languages share. In any other, the script settles the language.
_SHARED_SCRIPTS = {"Latn", "Cyrl", "Arab", "Deva"}
# Too close for a detector to separate on one sentence.
_CLOSE = ({"bs", "hr", "sr"}, {"id", "ms"}, {"nb", "nn", "no", "da"})
_DETECTOR_CODES = {"no": "nb", "fil": "tl"}
_LEAST_LETTERS = 20
_LEAST_SCRIPT_SHARE = 0.3
_LEAST_WORDS = 4
_CLEAR_LEAD = 0.01
_CONFIDENT = 0.9
# Chosen on Django's short messages, so that words that two languages share stay under it.
_CLEAR_LEAN = 0.7
_READ_CHARACTERS = 400
_RIVALS = 3
_ODDS = 3
_SAMPLED = 20
_NOT_PROSE = regex.compile(r"https?://\S+|[@#] ?\S+|<[^>]{1,80}>")
_HAN_SCRIPTS = ("Hans", "Hant", "Jpan", "Kore")
_HAN = regex.compile(r"\p{Han}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_GRAMMAR_KANA = regex.compile(r"[をはがにのでと]|[すたるだ]。")
_QUOTED_NAME = regex.compile(r"[「『“《（(][^「『“《（(]{1,30}?[」』”》）)]")
# Words of grammar and a comma that Japanese does not use, though its code page has them.
_CHINESE_ONLY = regex.compile("[，們這麼沒說]|(?<![終完未魅])了(?![承解])|是(?![正非])")
# Where there is no kana: characters that Japanese has simplified, or a whole clause and not only a heading.
_HARDLY_JAPANESE = regex.compile(r"[將會國對從來發與兩關應當實體學經區權點數]|\p{Han}{9}[。？！]")


def can_check(language: Language) -> bool:
    return language.script not in _SHARED_SCRIPTS or _detector_language(language) is not None


def is_too_short(text: str) -> bool:
    """Whether a text has too few words to show its language, among those that share its script."""
    return letter_count(text) < _LEAST_LETTERS or len(text.split()) < _LEAST_WORDS


def in_language(text: str, language: Language) -> bool | None:
    """None where the text is too short to tell, or the detector does not know the language."""
    text = _NOT_PROSE.sub(" ", text[: 2 * _READ_CHARACTERS])[:_READ_CHARACTERS]
    share, letters = script_share(text, language.script), letter_count(text)
    if share is None:
        return None
    if share < _LEAST_SCRIPT_SHARE:
        return False if letters >= _LEAST_LETTERS // 2 else None
    if language.script in _HAN_SCRIPTS:
        return _in_han_language(text, language)
    if language.script not in _SHARED_SCRIPTS:
        return True
    wanted = _detector_language(language)
    if wanted is None or is_too_short(text):
        return None
    # The quick detector names a rival; the accurate one is loaded for those two languages only, to save 900 MB.
    chances = {each.language: each.value for each in _quick_detector().compute_language_confidence_values(text)}
    rival = next(iter(chances))
    if chances[wanted] >= _CLEAR_LEAD * chances[rival] or any(
        {language.code, _code(rival)} <= group for group in _CLOSE
    ):
        return True
    confidence = _accurate_detector(wanted, rival).compute_language_confidence(text, rival)
    if confidence < 0.5:
        return True
    return False if confidence >= _CONFIDENT and _most_words_are_in(text, rival, wanted) else None


def _most_words_are_in(text: str, rival: Any, wanted: Any) -> bool:
    """A second opinion, word by word. One letter can make lingua certain: ó turns Czech into Slovak."""
    detector = _accurate_detector(wanted, rival)
    votes = [detector.detect_language_of(word) for word in text[:_READ_CHARACTERS].split()]
    return votes.count(rival) > votes.count(wanted)


def _in_han_language(text: str, language: Language) -> bool | None:
    """Japanese grammar is written in kana, but a name may bring kana into Chinese, and a heading may have none."""
    if language.script == "Kore":  # which may borrow Han characters, but is never written in them alone
        return bool(regex.search(r"\p{Hangul}", text)) or (False if letter_count(text) > _LEAST_WORDS else None)
    prose = _QUOTED_NAME.sub(" ", text)
    prose = prose if script_share(prose, "Jpan") else text
    kana, letters = len(_KANA.findall(prose)), sum(map(str.isalpha, prose))
    chinese = _CHINESE_ONLY.search(prose) or not all(can_encode(each, "cp932") for each in _HAN.findall(prose))
    japanese = kana >= letters / 2 if chinese else kana >= letters / 8
    if language.script != "Jpan":
        return not japanese
    return True if japanese or _GRAMMAR_KANA.search(prose) else False if chinese else None


def warn_if_misnamed(references: Sequence[str], pair: Pair) -> None:
    """A pair given the wrong way round picks the wrong tokenizer and lexicon, and still gives plausible numbers."""
    sample = references[:: max(1, len(references) // _SAMPLED)]
    told = [in_language(text, pair.target) for text in sample]
    if told.count(False) > max(1, told.count(True)):
        logging.getLogger(__name__).warning(
            "Most references do not look like %s. Check the pair: %s means from %s into %s.",
            *(pair.target.name, pair, pair.source.name, pair.target.name),
        )


def likely_in_language(text: str, language: Language) -> bool | None:
    """Like `in_language`, but ready to decide on less: there is no reference to clear a text that it doubts."""
    share, letters = script_share(text, language.script), letter_count(text)
    if share is None:
        return None
    if share < 0.5:
        return False if letters >= _LEAST_LETTERS // 4 else None
    if language.script in _HAN_SCRIPTS:
        verdict = _in_han_language(text, language)
        return False if verdict is None and language.script == "Jpan" and _HARDLY_JAPANESE.search(text) else verdict
    if language.script not in _SHARED_SCRIPTS:
        return True
    wanted = _detector_language(language)
    if wanted is None or letters < _LEAST_LETTERS // 2:
        return None
    own = {code for group in _CLOSE if language.code in group for code in group} | {_code(wanted)}
    # The accurate detector is loaded only for the languages that the quick one puts first.
    likeliest = [each.language for each in _quick_detector().compute_language_confidence_values(text)[:_RIVALS]]
    if _code(likeliest[0]) in own and letters >= 2 * _LEAST_LETTERS:
        return True
    rivals = sorted({wanted, *likeliest}, key=_code)
    chances = _accurate_detector(*rivals).compute_language_confidence_values(text)
    chance = sum(each.value for each in chances if _code(each.language) in own)
    if chance >= chances[0].value:
        return True
    if chance == 0 and not _most_words_are_in(text, chances[0].language, wanted):
        return None
    return False if chance * (_ODDS if letters >= _LEAST_LETTERS else 3 * _ODDS) < chances[0].value else None


def closer_to(text: str, first: Language, second: Language) -> bool | None:
    """Whether a text that is in one of two languages is in the first."""
    shares = [script_share(text, language.script) for language in (first, second)]
    if shares[0] is None or shares[1] is None:
        return None
    if shares[0] != shares[1]:
        return shares[0] > shares[1]
    one, other = _detector_language(first), _detector_language(second)
    if one is None or other is None or one == other:
        return None
    return bool(_accurate_detector(one, other).detect_language_of(text[:_READ_CHARACTERS]) == one)


def leans_to(text: str, first: Language, second: Language) -> bool:
    """Whether a text is clearly more like the first of two languages. In one script, a single word cannot show it."""
    if (script_share(text, first.script) or 0) < 0.5:
        return False
    if (script_share(text, second.script) or 0) < 0.5:
        return True
    one, other = _detector_language(first), _detector_language(second)
    if one is None or other is None or one == other or len(text.split()) < 2:
        return False
    confidence = _accurate_detector(one, other).compute_language_confidence(text[:_READ_CHARACTERS], one)
    return bool(confidence > _CLEAR_LEAN)


def _code(detected: Any) -> str:
    return str(detected.iso_code_639_1.name).lower()


@cache
def _detector_language(language: Language) -> Any:
    from lingua import Language as Known

    # lingua knows Serbian in Cyrillic only. In Latin letters it reads as Croatian or Bosnian.
    code = "hr" if (language.code, language.script) == ("sr", "Latn") else language.code
    by_script = {
        "Latn": Known.all_with_latin_script,
        "Cyrl": Known.all_with_cyrillic_script,
        "Arab": Known.all_with_arabic_script,
        "Deva": Known.all_with_devanagari_script,
    }
    known = by_script.get(language.script, Known.all)()
    return next((each for each in known if _code(each) == _DETECTOR_CODES.get(code, code)), None)


@cache
def _quick_detector() -> Any:
    from lingua import LanguageDetectorBuilder

    return LanguageDetectorBuilder.from_all_spoken_languages().with_low_accuracy_mode().build()


@lru_cache(maxsize=256)
def _accurate_detector(*languages: Any) -> Any:
    from lingua import LanguageDetectorBuilder

    return LanguageDetectorBuilder.from_languages(*languages).build()
