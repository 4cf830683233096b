"""An answer's length against its control's."""

from babelgap.languages import Language
from babelgap.text.language.locale_data import length_ratio
from babelgap.text.language.scripts import even_length

# Between short answers, any ratio is ordinary.
_SLACK = 25  # in characters
# One language answers with a word where another needs a polite sentence, which is about this long.
_FULL_SENTENCE = 160


def length_fault(
    text: str, control: str, language: Language, reference: Language, bounds: tuple[float, float]
) -> str | None:
    """Describe a reply that is too short or too long. `bounds` are multiples of what its control suggests."""
    length = even_length(text)
    usual_length = even_length(control) * length_ratio(language, reference)
    low, high = bounds
    if abs(length - usual_length) <= _SLACK or low * usual_length <= length <= high * usual_length:
        return None
    if usual_length < length <= _FULL_SENTENCE:
        return None
    share = f"{length / usual_length:.0%} of the length that the control suggests"
    return f"probably truncated: {share}" if length < usual_length else f"too long: {share}"
