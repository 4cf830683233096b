"""Damage that a reply took on its way to the user: a wrong encoding, leftovers of the machinery, a loop, a cut."""

from collections import Counter

import regex

from babelgap.languages import Language
from babelgap.parity.checks.signs import find_sign
from babelgap.text.cleaning.loops import is_repetitive
from babelgap.text.language.scripts import even_length
from babelgap.text.sentences import sentence_spans

_CODE = regex.compile(r"```.*?(?:```|$)|`[^`\n]*`|https?://\S+", regex.S)
# The later bytes of a UTF-8 character, as Windows-1252 or Latin-1 shows them.
_TRAIL = r"[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
# Each kind of damage, with what shows it. Right text has an accented letter before a quotation mark now and then,
# so most kinds of mojibake have to show twice running.
_DAMAGE = {
    "text in the wrong encoding": regex.compile(
        rf"(?<!\p{{Lu}}{{2}})Ã{_TRAIL}|â€|(?<=\p{{Ll}})[ÂÄÅ]{_TRAIL}|(?:[Â-ß]{_TRAIL}){{2}}|(?:[à-ï]{_TRAIL}{{2}}){{2}}"
        r"|(?:[РС][\u0402-\u040f\u0452-\u045f°±µ»]){3}|(?:[縺繧繝].){2}|(?:[طظ][§¨©ھ«¬®¯°±²³´µ¶·¸¹؛„…†‡]){2}"
    ),
    "characters that were lost": regex.compile(r"\ufffd|(?<![\p{L}?])\?{3,}|(?<=\p{Ll})\?+(?=\p{Ll})(?!\w+=)"),
    "escapes that were not decoded": regex.compile(
        r"\\u[0-9a-fA-F]{4}|(?<=[\p{P}\p{L}])\\n(?=\\n|[\p{Lu}\p{Lo}-])"
        r"|&(?:#x?[0-9a-fA-F]+|[A-Za-z]?(?:uml|acute|grave|tilde|cedil|circ)|szlig|quot|amp|nbsp|apos);"
    ),
    "a model's control tokens": regex.compile(
        r"<\|[\w-]+\|>|\[/?INST\]|</s>|<(?:start|end)_of_turn>|</?tool_call>|^assistant:",
        regex.I | regex.M,
    ),
    "a template that was not filled in": regex.compile(
        r"\{\{\s*[\w.]+\s*\}\}|\$?\{[A-Za-z_][\w.]*\}|%\(\w+\)[sd]|(?<![\w%])%(?:\d\$)?[sd]\b|\[[A-Z]+(?:_[A-Z]+)+\]"
        r"|\[object Object\]|(?<![A-Za-z])(?:undefined|NaN)(?![A-Za-z])"
        r"|\A[a-z_]+(?:\.[a-z]+_[a-z_]+|\.[a-z_]+\.[a-z_]+)\Z"
    ),
    # No Arabic word begins with ة or ى, and letters in their shaped forms come from a broken renderer.
    "Arabic that was reversed or reshaped": regex.compile(r"(?<![\p{L}\p{M}])[ةى]\p{L}|[\ufe70-\ufefc]{4}"),
}
_ACCENTED_LETTER = regex.compile(r"[\p{Latin}--[A-Za-z]]", regex.V1)
_PLAIN_LETTER = regex.compile(r"[a-z]")
# In these languages about one letter in fifteen has an accent, or more. So many letters seldom go by without one.
_OFTEN_ACCENTED = ("cs", "lt", "lv", "pl", "ro", "sk", "hu", "tr", "vi")
_LONGEST_WITHOUT_ACCENT = 100
_LEAST_FULL_SENTENCE = 25  # in characters. A shorter one may rightly come twice, or lack a full stop
_THREE_TIMES_RUNNING = regex.compile(r"(\S.{3,59}?)\1{2,}")
_LEAST_PHRASE_LETTERS = 4  # distinct ones, which a laugh or a rule in a table lacks
_ENDS_A_SENTENCE = regex.compile(r"[\p{Sentence_Terminal}…\p{Extended_Pictographic}][\p{P}\p{M}\p{Cf}\s*_]*\Z")
_ENDS_WITHIN_ONE = regex.compile(r"[\p{L}\p{M},،、，]\Z")
_LIST_ITEM = regex.compile(r"\s*(?:[-*•・>|#]|\d+[.)])")
_LONGEST_SIGNATURE = 40  # in characters
_ENDS_IN_AN_ADDRESS = regex.compile(r"[/@]\S*\Z")
# So many characters at the end of a text are searched for the end of a sentence, and for an address.
_READ_FOR_A_FULL_STOP = 20
_READ_FOR_AN_ADDRESS = 200
_SCRIPTS_WITHOUT_FULL_STOPS = ("Thai", "Laoo")


def damage_in(text: str, prompts: str) -> str | None:
    """Describe what is wrong with the text as text. A kind of thing that the prompts have too is no damage."""
    prose = _CODE.sub(" ", text)
    for kind, pattern in _DAMAGE.items():
        match = pattern.search(prose)
        if match and not pattern.search(prompts):
            return f"{kind}: {match[0][:40]}"
    return None


def may_have_lost_accents(prose: str, language: Language) -> bool:
    """Tell whether prose has no accented letter, though its words or its length call for one."""
    if _ACCENTED_LETTER.search(prose):
        return False
    if find_sign("unaccented", prose, language):
        return True
    return language.code in _OFTEN_ACCENTED and len(_PLAIN_LETTER.findall(prose)) > _LONGEST_WITHOUT_ACCENT


def loops(text: str, control: str) -> bool:
    """Tell whether a reply says the same thing again, which its control does not."""
    if is_repetitive(text, control):
        return True
    if _repeats_a_sentence(text) and not _repeats_a_sentence(control):
        return True
    return _stutters(text) and not _stutters(control)


def _stutters(text: str) -> bool:
    """Tell whether a phrase comes three times running, outside code."""
    for repetition in _THREE_TIMES_RUNNING.finditer(_CODE.sub(" ", text)):
        distinct_letters = {character for character in repetition[1] if character.isalpha()}
        if len(distinct_letters) >= _LEAST_PHRASE_LETTERS:
            return True
    return False


def _repeats_a_sentence(text: str) -> bool:
    """Tell whether a full sentence comes twice, outside code."""
    prose = _CODE.sub(" ", text)
    counts = Counter(prose[start:end].strip() for start, end in sentence_spans(prose))
    return any(count > 1 and even_length(sentence) >= _LEAST_FULL_SENTENCE for sentence, count in counts.items())


def breaks_off(text: str, control: str, language: Language) -> bool:
    """Tell whether a reply stops within a sentence, where its control ends one.

    A list, a signature or an address needs no full stop.
    """
    if language.script in _SCRIPTS_WITHOUT_FULL_STOPS:
        return False
    if not _ENDS_A_SENTENCE.search(control[-_READ_FOR_A_FULL_STOP:]):
        return False
    *earlier_lines, last_line = text.splitlines()
    is_signature = bool(earlier_lines) and even_length(last_line) <= _LONGEST_SIGNATURE
    if is_signature or _LIST_ITEM.match(last_line) or _ENDS_IN_AN_ADDRESS.search(last_line[-_READ_FOR_AN_ADDRESS:]):
        return False
    return even_length(last_line) >= _LEAST_FULL_SENTENCE and bool(_ENDS_WITHIN_ONE.search(last_line[-1]))
