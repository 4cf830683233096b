"""The rates of bias within the slices of a system's segments."""

from collections.abc import Sequence
from typing import Any

from babelgap.records import Output, Segment
from babelgap.results import Slice
from babelgap.stats.flag_rates import flag_rates
from babelgap.stats.rates import origins_of
from babelgap.stats.scores import places_by


def add_bias_rates(
    slices: Sequence[Slice], segments: Sequence[Segment], outputs: Sequence[Output], checks: Sequence[Any], seed: int
) -> None:
    """Give each slice the rates of flags among its real translations. The lists have an entry for each segment."""
    places_of = {column: places_by(column, segments) for column in {each["column"] for each in slices}}
    for each in slices:
        places = [place for place in places_of[each["column"]][each["value"]] if outputs[place].is_translation]
        origins = origins_of([segments[place] for place in places])
        each["bias"] = flag_rates(list(zip(origins, (checks[place] for place in places), strict=True)), seed)
