"""Whether a text is in the language that it should be in."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import regex

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language, find_language
from babelgap.text.language.scripts import can_encode, letter_count, script_share

# Scripts that several languages share. In any other, the script settles the language.
_SHARED_SCRIPTS = {"Latn", "Cyrl", "Arab", "Deva"}
# Too close for a detector to separate on one sentence.
_CLOSE = ({"bs", "hr", "sr"}, {"id", "ms"}, {"nb", "nn", "no", "da"})
_DETECTOR_CODES = {"no": "nb", "fil": "tl"}
_READ_CHARACTERS = 400

# docs/measurements.md says how often these are wrong on human translations.
_LEAST_LETTERS = 20  # to tell languages of one script apart
_LEAST_WORDS = 4
_LEAST_SCRIPT_SHARE = 0.3  # of the letters. Names and code in Latin letters may be the rest
_MAJORITY = 0.5
_STILL_POSSIBLE = 0.01  # a language's chance, as a share of the likeliest one's
_CONFIDENT = 0.9
_CLEAR_LEAN = 0.7  # chosen on Django's short messages, so that words that two languages share stay under it
_RIVALS = 3
_FUNCTION_WORD_SHARE = 0.15  # of the words. A quotation within another language has fewer
_ODDS = 3  # how much likelier another language has to be, and three times that for a short text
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
    """Tell whether a language can be told from the others that use its script."""
    return language.script not in _SHARED_SCRIPTS or _detector_language(language) is not None


def is_too_short(text: str) -> bool:
    """Tell whether a text has too few words to show its language, among those that share its script."""
    return letter_count(text) < _LEAST_LETTERS or len(text.split()) < _LEAST_WORDS


def in_language(text: str, language: Language) -> bool | None:
    """Tell whether a text is in a language. Give None if it is too short to tell, or the language is not known."""
    prose = _NOT_PROSE.sub(" ", text[: 2 * _READ_CHARACTERS])[:_READ_CHARACTERS]
    share = script_share(prose, language.script)
    if share is None:
        return None
    if share < _LEAST_SCRIPT_SHARE:
        return False if letter_count(prose) >= _LEAST_LETTERS // 2 else None
    return _in_language_of_script(prose, language)


def _in_language_of_script(prose: str, language: Language) -> bool | None:
    """Tell whether a text that is in a language's script is in that language."""
    if language.script in _HAN_SCRIPTS:
        return _in_han_language(prose, language)
    if language.script not in _SHARED_SCRIPTS:
        return True
    if is_too_short(prose):
        return None
    return has_function_words_of(prose, language) or _detector_says_in(prose, language)


def _detector_says_in(text: str, language: Language) -> bool | None:
    """Ask lingua about a text that is in the language's script. Only a confident answer is a no."""
    expected = _detector_language(language)
    if expected is None:
        return None
    # The quick detector names a rival; the accurate one is loaded for those two languages only, to save 900 MB.
    chances = {each.language: each.value for each in _quick_detector().compute_language_confidence_values(text)}
    rival = next(iter(chances))
    are_close = any({language.code, _code(rival)} <= group for group in _CLOSE)
    if are_close or chances[expected] >= _STILL_POSSIBLE * chances[rival]:
        return True
    confidence_in_rival = _accurate_detector(expected, rival).compute_language_confidence(text, rival)
    if confidence_in_rival < _MAJORITY:
        return True
    if confidence_in_rival >= _CONFIDENT and _most_words_are_in(text, rival, expected):
        return False
    return None


def has_function_words_of(text: str, language: Language) -> bool:
    """Tell whether a text is plainly in a language by its small words, which is far quicker than the detector."""
    listed = _function_words().get(language.code)
    if not listed:
        return False
    tokens = text.lower().split()
    found = [token for token in tokens if token in listed]
    return len(set(found)) > 1 and len(found) >= _FUNCTION_WORD_SHARE * len(tokens)


@cache
def _function_words() -> dict[str, frozenset[str]]:
    return {code: frozenset(words.split()) for code, words in read_yaml(LEXICONS / "function_words.yaml").items()}


def _most_words_are_in(text: str, rival: Any, expected: Any) -> bool:
    """Get a second opinion, word by word. One letter can make lingua certain: ó turns Czech into Slovak."""
    detector = _accurate_detector(expected, rival)
    votes = [detector.detect_language_of(word) for word in text[:_READ_CHARACTERS].split()]
    return votes.count(rival) > votes.count(expected)


def _in_han_language(text: str, language: Language) -> bool | None:
    """Tell Chinese, Japanese and Korean apart, which all may use Han characters."""
    if language.script == "Kore":  # which may borrow Han characters, but is never written in them alone
        if regex.search(r"\p{Hangul}", text):
            return True
        return False if letter_count(text) > _LEAST_WORDS else None
    # Japanese grammar is written in kana, but a name may bring kana into Chinese, and a heading may have none.
    prose = _QUOTED_NAME.sub(" ", text)
    if not script_share(prose, "Jpan"):
        prose = text
    fits_japanese_code_page = all(can_encode(character, "cp932") for character in _HAN.findall(prose))
    has_chinese = bool(_CHINESE_ONLY.search(prose)) or not fits_japanese_code_page
    least_kana_share = 1 / 2 if has_chinese else 1 / 8
    is_japanese = len(_KANA.findall(prose)) >= least_kana_share * sum(map(str.isalpha, prose))
    if language.script != "Jpan":
        return not is_japanese
    if is_japanese or _GRAMMAR_KANA.search(prose):
        return True
    return False if has_chinese else None


def commonest_language(texts: Sequence[str]) -> Language | None:
    """Name the language that more of some texts are in than any other, if the detector knows it."""
    detected = (_quick_detector().detect_language_of(text[:_READ_CHARACTERS]) for text in texts)
    votes = Counter(_code(language) for language in detected if language)
    return find_language(votes.most_common(1)[0][0]) if votes else None


def likely_in_language(text: str, language: Language) -> bool | None:
    """Answer as `in_language` does, but on less evidence, for where no reference could clear a text in doubt."""
    share = script_share(text, language.script)
    if share is None:
        return None
    if share < _MAJORITY:
        return False if letter_count(text) >= _LEAST_LETTERS // 4 else None
    if language.script in _HAN_SCRIPTS:
        verdict = _in_han_language(text, language)
        if verdict is None and language.script == "Jpan" and _HARDLY_JAPANESE.search(text):
            return False
        return verdict
    if language.script not in _SHARED_SCRIPTS:
        return True
    return _detector_favours(text, language)


def _detector_favours(text: str, language: Language) -> bool | None:
    """Weigh a language, together with its close kin, against the few that lingua finds likeliest for a text."""
    expected = _detector_language(language)
    letters = letter_count(text)
    if expected is None or letters < _LEAST_LETTERS // 2:
        return None
    accepted = {code for group in _CLOSE if language.code in group for code in group} | {_code(expected)}
    # The accurate detector is loaded only for the languages that the quick one puts first.
    likeliest = [each.language for each in _quick_detector().compute_language_confidence_values(text)[:_RIVALS]]
    if _code(likeliest[0]) in accepted and letters >= 2 * _LEAST_LETTERS:
        return True
    chances = _accurate_detector(*sorted({expected, *likeliest}, key=_code)).compute_language_confidence_values(text)
    best = chances[0]
    chance = sum(each.value for each in chances if _code(each.language) in accepted)
    if chance >= best.value:
        return True
    if chance == 0 and not _most_words_are_in(text, best.language, expected):
        return None
    odds = _ODDS if letters >= _LEAST_LETTERS else 3 * _ODDS
    return False if chance * odds < best.value else None


def closer_to(text: str, first: Language, second: Language) -> bool | None:
    """Tell whether a text that is in one of two languages is in the first. Give None if they cannot be told apart."""
    first_share = script_share(text, first.script)
    second_share = script_share(text, second.script)
    if first_share is None or second_share is None:
        return None
    if first_share != second_share:
        return first_share > second_share
    detector = _detector_between(first, second)
    if detector is None:
        return None
    return bool(detector.detect_language_of(text[:_READ_CHARACTERS]) == _detector_language(first))


def leans_to(text: str, first: Language, second: Language) -> bool:
    """Tell whether a text is clearly more like the first of two languages. In one script, one word cannot show it."""
    if (script_share(text, first.script) or 0) < _MAJORITY:
        return False
    if (script_share(text, second.script) or 0) < _MAJORITY:
        return True
    detector = _detector_between(first, second) if len(text.split()) > 1 else None
    if detector is None:
        return False
    confidence = detector.compute_language_confidence(text[:_READ_CHARACTERS], _detector_language(first))
    return bool(confidence > _CLEAR_LEAN)


def _detector_between(first: Language, second: Language) -> Any:
    """Give a detector for just two languages, or None unless lingua knows them as two."""
    one = _detector_language(first)
    other = _detector_language(second)
    if one is None or other is None or one == other:
        return None
    return _accurate_detector(one, other)


def _code(detected: Any) -> str:
    return str(detected.iso_code_639_1.name).lower()


@cache
def _detector_language(language: Language) -> Any:
    """Give lingua's name for a language in its script, or None if it has none."""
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
