"""The request for each segment, with an output cap that suits the target's script."""

import math
from collections.abc import Sequence

from babelgap.engines.base import Decoding, Request
from babelgap.engines.prompts import Prompt
from babelgap.files.fingerprints import fingerprint
from babelgap.languages import Language, Pair
from babelgap.records import Segment
from babelgap.text.language.scripts import even_length

# Output tokens for each character of the source, for a tokenizer that spells the target's script in bytes. With the
# slack, they fit every NTREX reference in the 20 languages and scripts that were tried.
_TOKENS_PER_CHARACTER = {"Latn": 1.0, "Hans": 1.6, "Hant": 1.6, "Cyrl": 2.0, "Arab": 2.0, "Hebr": 2.0, "Jpan": 2.0}
_TOKENS_IN_ENGLISH = 0.6
_TOKENS_IN_OTHER_SCRIPTS = 4.5
_SLACK_TOKENS = 32
_CAP_STEP = 16  # caps are rounded up to a multiple of this, so that beam search finds rows with the same cap


def output_cap(source: str, target: Language) -> int:
    """Give the most tokens that a translation of this source into the target language should need."""
    if target.code == "en":
        tokens_per_character = _TOKENS_IN_ENGLISH
    else:
        tokens_per_character = _TOKENS_PER_CHARACTER.get(target.script, _TOKENS_IN_OTHER_SCRIPTS)
    tokens = _SLACK_TOKENS + tokens_per_character * even_length(source)
    return _CAP_STEP * math.ceil(tokens / _CAP_STEP)


def translation_requests(
    segments: Sequence[Segment],
    pair: Pair,
    prompt: Prompt,
    decoding: Decoding,
    examples: Sequence[Segment] = (),
    group: str = "",
    terms: str | None = None,
) -> list[Request]:
    """Make the request for each segment's translation.

    `terms` is an instruction with a place, `{terms}`, for the glossary terms that a segment is shown with.
    """
    requests = []
    for segment in segments:
        source = (segment.source or "").strip()
        request = Request(
            id=segment.id,
            messages=prompt.messages(pair, source, examples, segment.context, _terms_instruction(terms, segment)),
            max_tokens=decoding.cap(output_cap(source, pair.target)),
            decoding=decoding,
            seed=_segment_seed(decoding, pair, segment),
            group=group,
            pair=pair,
            passage=source,
            stop=prompt.stops(pair, source),
        )
        requests.append(request)
    return requests


def _terms_instruction(template: str | None, segment: Segment) -> str:
    """Put a segment's glossary terms into the template. Without terms, or without a template, the text is empty."""
    shown_terms = segment.metadata.get("shown_terms")
    if template and shown_terms:
        return template.replace("{terms}", shown_terms)
    return ""


def _segment_seed(decoding: Decoding, pair: Pair, segment: Segment) -> int:
    """Derive a seed for sampling one segment, which fits a signed 32-bit integer and is the same in every run."""
    key = fingerprint(decoding.seed, str(pair), segment.id)
    return int(key, 16) % 2**31
