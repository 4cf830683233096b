"""An answer's length against its control's."""

from babelgap.languages import Language
from babelgap.text.language.locale_data import length_ratio
from babelgap.text.language.scripts import even_length

# Between short answers, any ratio is ordinary.
_SLACK = 25
# One language answers with a word where another needs a polite sentence, which is about this long.
_FULL_SENTENCE = 160


def length_fault(
    text: str, control: str, language: Language, reference: Language, bounds: tuple[float, float]
) -> str | None:
    length, usual = even_length(text), even_length(control) * length_ratio(language, reference)
    if abs(length - usual) <= _SLACK or bounds[0] * usual <= length <= bounds[1] * usual:
        return None
    if usual < length <= _FULL_SENTENCE:
        return None
    share = f"{length / usual:.0%} of the length that the control suggests"
    return f"probably truncated: {share}" if length < usual else f"too long: {share}"
