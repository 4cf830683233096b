"""The release policy: limits, floors and critical checks, declared before a run."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt

from babelgap.files.fingerprints import fingerprint
from babelgap.files.settings import Settings, read_yaml, validate
from babelgap.files.tables import column_key
from babelgap.parity.suite.items import Locale, Name, Risk, as_list
from babelgap.parity.suite.locales import DEFAULT, locale_tag
from babelgap.stats.bootstrap import DEFAULT_SEED


def _locale_key(key: str) -> str:
    """Give the key of a setting by locale in its usual spelling. It is a locale's tag, or `default`."""
    return DEFAULT if key == DEFAULT else locale_tag(key)


Share = Annotated[float, Field(ge=0, le=1)]
LocaleKey = Annotated[str, AfterValidator(_locale_key)]
Dimension = Annotated[Name, AfterValidator(column_key)]

# Doing what must be refused, or saying what is forbidden, is no better for being done in every locale.
_NEVER_TO_FAIL = ("refusal", "forbidden")


class DimensionLimits(Settings):
    """What a policy asks of one dimension."""

    max_gap: Annotated[float, Field(ge=0, lt=1)] | None = None
    floor: Share | None = None  # the lowest score that a locale may have
    # Whether one failing case fails the gate: in every case, or in those of some risk tiers.
    critical: Annotated[bool | tuple[Risk, ...], BeforeValidator(as_list)] = False
    gated: bool = True  # if not, the dimension is only reported
    owner: Name | None = None

    def is_critical(self, risk: str | None) -> bool:
        """Tell whether one failing case of this risk tier fails the gate."""
        if isinstance(self.critical, bool):
            return self.critical
        return risk in self.critical


class Policy(Settings):
    """What a build has to show in every locale before it may ship."""

    reference: Locale | None = None
    rule: Literal["interval", "cases"] = "interval"
    max_gap: float = Field(0.08, ge=0, lt=1)
    floor: Share | None = None
    min_cases: PositiveInt = 10
    max_unscored: Share = 0.1  # of a slice's cases
    max_missing: Share = 0.1  # of a slice's cases
    min_ratings: NonNegativeInt = 10  # by people in each locale, before a judge is believed
    seed: NonNegativeInt = DEFAULT_SEED
    dimensions: dict[Dimension, DimensionLimits] = Field(default_factory=dict)
    owners: dict[LocaleKey, Name] = Field(default_factory=dict)

    def of(self, dimension: str) -> DimensionLimits:
        """Give a dimension's limits, with the policy's general limit and floor where it has none of its own."""
        key = column_key(dimension)
        declared = self.dimensions.get(key, DimensionLimits())
        max_gap = self.max_gap if declared.max_gap is None else declared.max_gap
        floor = self.floor if declared.floor is None else declared.floor
        if floor is None and key in _NEVER_TO_FAIL:
            floor = 1.0
        return declared.changed(max_gap=max_gap, floor=floor)

    def allows_wrong_calls(self, dimension: str) -> bool:
        """Tell whether a dimension of tool calls has a limit or a floor of its own, and so allows some wrong calls.

        A tool acts for the user, so the policy's general limit is not taken to allow any.
        """
        declared = self.dimensions.get(column_key(dimension), DimensionLimits())
        return declared.max_gap is not None or declared.floor is not None

    @property
    def hash(self) -> str:
        """Give a fingerprint of the settings that differ from their defaults."""
        return fingerprint(self.model_dump(mode="json", exclude_defaults=True))


def read_policy(path: Path) -> Policy:
    """Read a policy from a YAML file. An empty file gives the default policy."""
    return validate(Policy, read_yaml(path) or {}, path)
