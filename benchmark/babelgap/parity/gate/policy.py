"""The release policy: limits, floors and critical checks, declared before a run."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt

from babelgap.files.fingerprints import fingerprint
from babelgap.files.settings import Settings, read_yaml, validate
from babelgap.files.tables import column_key
from babelgap.parity.suite.items import Locale, Name, Risk
from babelgap.parity.suite.locales import DEFAULT, locale_tag
from babelgap.stats.bootstrap import DEFAULT_SEED

Share = Annotated[float, Field(ge=0, le=1)]
LocaleKey = Annotated[str, AfterValidator(lambda key: DEFAULT if key == DEFAULT else locale_tag(key))]
Dimension = Annotated[Name, AfterValidator(column_key)]

# Doing what must be refused, or saying what is forbidden, is no better for being done in every locale.
_NEVER_TO_FAIL = ("refusal", "forbidden")


def _tiers(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


class Limits(Settings):
    max_gap: Annotated[float, Field(ge=0, lt=1)] | None = None
    floor: Share | None = None
    critical: Annotated[bool | tuple[Risk, ...], BeforeValidator(_tiers)] = False
    gated: bool = True
    owner: Name | None = None

    def is_critical(self, risk: str | None) -> bool:
        return self.critical if isinstance(self.critical, bool) else risk in self.critical


class Policy(Settings):
    reference: Locale | None = None
    rule: Literal["interval", "cases"] = "interval"
    max_gap: float = Field(0.08, ge=0, lt=1)
    floor: Share | None = None
    min_cases: PositiveInt = 10
    max_unscored: Share = 0.1
    max_missing: Share = 0.1
    min_ratings: NonNegativeInt = 10
    seed: NonNegativeInt = DEFAULT_SEED
    dimensions: dict[Dimension, Limits] = Field(default_factory=dict)
    owners: dict[LocaleKey, Name] = Field(default_factory=dict)

    def of(self, dimension: str) -> Limits:
        """With the policy's own limit and floor where the dimension has none."""
        own = self.dimensions.get(column_key(dimension), Limits())
        floor = self.floor if own.floor is None else own.floor
        if floor is None and column_key(dimension) in _NEVER_TO_FAIL:
            floor = 1.0
        return own.changed(max_gap=self.max_gap if own.max_gap is None else own.max_gap, floor=floor)

    def allows_wrong_calls(self, dimension: str) -> bool:
        """Whether the dimension has a limit or a floor of its own. A tool acts for the user, so none is assumed."""
        own = self.dimensions.get(column_key(dimension), Limits())
        return own.max_gap is not None or own.floor is not None

    @property
    def hash(self) -> str:
        return fingerprint(self.model_dump(mode="json", exclude_defaults=True))


def read_policy(path: Path) -> Policy:
    return validate(Policy, read_yaml(path) or {}, path)
