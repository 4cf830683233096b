"""Finding each segment's translation among texts that were given with their sources, in any order."""

from collections.abc import Sequence
from dataclasses import dataclass

from babelgap.records import Segment
from babelgap.text.cleaning.normalising import normal, plain


@dataclass(frozen=True)
class OfferedText:
    counterpart: str  # its source, or its reference where there are no sources
    id: str | None
    translation: str


def texts_by_counterpart(segments: Sequence[Segment], offered: Sequence[OfferedText]) -> list[str | None]:
    """Give each segment the translation that has the same source, or None."""
    offers_by_text: dict[str, list[OfferedText]] = {}
    for offer in offered:
        offers_by_text.setdefault(_comparable(offer.counterpart), []).append(offer)
    ids_by_text: dict[str, list[str]] = {}
    for segment in segments:
        counterpart = segment.references[0] if segment.source is None else segment.source
        ids_by_text.setdefault(_comparable(counterpart), []).append(segment.id)
    translations: dict[str, str] = {}
    for text in ids_by_text.keys() & offers_by_text.keys():
        translations |= _dealt_out(offers_by_text[text], ids_by_text[text])
    return [translations.get(segment.id) for segment in segments]


def _comparable(text: str) -> str:
    return plain(normal(text))


def _dealt_out(offers: Sequence[OfferedText], ids: Sequence[str]) -> dict[str, str]:
    """Deal the translations of one source to the segments that have it: by id if the ids agree, or else in order."""
    by_id = {offer.id: offer.translation for offer in offers}
    if by_id.keys() >= set(ids):
        return {id: by_id[id] for id in ids}
    if len(offers) == 1:
        return dict.fromkeys(ids, offers[0].translation)
    return {id: offer.translation for id, offer in zip(ids, offers, strict=False)}
