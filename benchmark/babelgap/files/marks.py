"""The words that a rater marked as an error."""

from typing import Literal, NamedTuple


class Mark(NamedTuple):
    side: Literal["source", "translation"]
    start: int | None  # None if the rater only said that something is missing
    end: int | None
    is_major: bool
    category: str = ""  # MQM's, in lower case
