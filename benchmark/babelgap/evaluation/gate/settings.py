"""What a gate on translations holds the systems to."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, field_validator

from babelgap.errors import InputError
from babelgap.files.settings import Settings

MAIN_METRIC = ""  # the name of a margin that was given without one

# Nothing is above NaN or infinity, so a gate with such a limit could never fail.
_Limit = Annotated[float, Field(allow_inf_nan=False)]
_Margin = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class GateSettings(Settings):
    baseline: str | None = None
    margin: dict[str, _Margin] = Field(default_factory=dict)  # by metric
    limits: dict[str, _Limit] = Field(default_factory=dict)

    @field_validator("margin", mode="before")
    @classmethod
    def _one_is_for_the_main_metric(cls, margin: Any) -> Any:
        return margin if isinstance(margin, Mapping) else {MAIN_METRIC: margin}

    @property
    def metrics(self) -> list[str]:
        return [name for name in (*self.margin, *self.limits) if name != MAIN_METRIC]

    def check(self) -> None:
        """Refuse a gate that could not fail: a margin with no baseline, or no margin and no limit."""
        if self.margin and not self.baseline:
            raise InputError("a margin needs a baseline to hold the systems to. Name one.")
        if not self.margin and not self.limits:
            raise InputError("a gate needs a `margin` or `limits`. A margin of 0 fails any significant drop.")
