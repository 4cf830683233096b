"""An answer's length against its control's."""

from functools import cache

from babelgap.files.locations import LEXICONS
from babelgap.files.settings import read_yaml
from babelgap.languages import Language
from babelgap.text.scripts import even_length

# Between short answers, any ratio is ordinary.
_SLACK = 25


def length_fault(
    text: str, control: str, language: Language, reference: Language, bounds: tuple[float, float]
) -> str | None:
    length, usual = even_length(text), even_length(control) * _usual(language) / _usual(reference)
    if abs(length - usual) <= _SLACK or bounds[0] * usual <= length <= bounds[1] * usual:
        return None
    share = f"{length / usual:.0%} of the length that the control suggests"
    return f"probably truncated: {share}" if length < usual else f"too long: {share}"


def _usual(language: Language) -> float:
    return _ratios().get(language.code, 1.0)


@cache
def _ratios() -> dict[str, float]:
    return dict(read_yaml(LEXICONS / "parity" / "lengths.yaml"))
