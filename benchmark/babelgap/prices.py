"""What a model charges."""

from typing import Self

from pydantic import NonNegativeFloat, model_validator

from babelgap.files.settings import Settings

_UNITS_OF_A_PRICE = 1_000_000


class Price(Settings):
    """What a million tokens of input cost and a million of output, or else a million characters of source."""

    input: NonNegativeFloat | None = None
    output: NonNegativeFloat | None = None
    characters: NonNegativeFloat | None = None

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        given = {name for name, value in self if value is not None}
        if given not in ({"input", "output"}, {"characters"}):
            raise ValueError("give `input` and `output` for a million tokens, or for a service `characters` alone")
        return self

    def of(self, input_tokens: int | None, output_tokens: int | None, characters: int | None = None) -> float | None:
        """Give the cost of some work, or None if a count that it needs is not known."""
        if self.characters is not None:
            return None if characters is None else characters * self.characters / _UNITS_OF_A_PRICE
        if input_tokens is None or output_tokens is None:
            return None
        return (input_tokens * (self.input or 0) + output_tokens * (self.output or 0)) / _UNITS_OF_A_PRICE
