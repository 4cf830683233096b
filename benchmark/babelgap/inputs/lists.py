"""Translations that a program holds in lists."""

from collections.abc import Mapping, Sequence

from babelgap.errors import InputError
from babelgap.inputs.aligning import Aligner
from babelgap.inputs.directions import check_direction, needed_pair
from babelgap.inputs.shifts import check_unshifted
from babelgap.inputs.systems import SystemOutputs
from babelgap.languages import Pair
from babelgap.records import Segment, make_segment

Texts = Sequence[str]
_PLACE = "The texts"


def systems_of_lists(
    translations: Texts | Mapping[str, Texts],
    references: Sequence[str | Texts],
    sources: Texts | None,
    pair: Pair | None,
    aligner: Aligner | None = None,
) -> list[SystemOutputs]:
    """Read one system's texts, or several systems' by name. An item of `references` may be a list of several."""
    by_name = translations if isinstance(translations, Mapping) else {"system": translations}
    if isinstance(references, str) or not by_name:
        raise InputError("Give translations and references as lists, with an item for each segment.")
    count = len(references or sources or ())
    for name, texts in by_name.items():
        _check_list(f"translations of {name}", texts, len(texts) if aligner else count)
    if sources is not None:
        _check_list("sources", sources, count)
    direction = needed_pair(_PLACE, pair)
    segments = [_segment(place, references, sources) for place in range(count)]
    if aligner:
        segments = aligner.marked(segments)
        by_name = {name: aligner.lines(name, "\n".join(texts), segments) for name, texts in by_name.items()}
    else:
        for name, texts in by_name.items():
            check_unshifted(name, texts, segments, "Mend the list, or give `align=True` and the sources.")
    systems = [SystemOutputs(name, direction, segments, texts) for name, texts in by_name.items()]
    check_direction(_PLACE, direction, segments, systems[0].texts)
    return systems


def _check_list(name: str, texts: Texts, count: int) -> None:
    """Refuse anything but a list of `count` strings. `name` says in the error which list it is."""
    if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"{name} must be a list with a string for each segment.")
    if len(texts) != count or not count:
        raise InputError(f"There are {len(texts)} {name} for {count} segments. Give one for each segment.")


def _segment(place: int, references: Sequence[str | Texts], sources: Texts | None) -> Segment:
    """Make the segment at one place of the lists. Its id is that place, from 1."""
    texts = references[place] if references else ()
    if isinstance(texts, str):
        texts = [texts]
    if not isinstance(texts, Sequence) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"references[{place}] must be a string, or a list of that segment's references.")
    return make_segment(_PLACE, str(place + 1), sources[place] if sources else None, texts)
