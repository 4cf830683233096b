"""The request for each segment, with an output cap that suits the target's script."""

import math
from collections.abc import Sequence

from babelgap.engines.base import Decoding, Request
from babelgap.engines.prompts import Prompt
from babelgap.files.fingerprints import fingerprint
from babelgap.languages import Language, Pair
from babelgap.records import Segment
from babelgap.text.language.scripts import even_length

# Output tokens for each character of the source, for a tokenizer that spells the script in bytes.
_TOKENS_PER_CHARACTER = {"Latn": 1.0, "Hans": 1.6, "Hant": 1.6} | dict.fromkeys(("Cyrl", "Arab", "Hebr", "Jpan"), 2.0)
_ENGLISH = 0.6
_OTHER_SCRIPTS = 4.5
_SLACK = 32


def output_cap(source: str, target: Language) -> int:
    rate = _ENGLISH if target.code == "en" else _TOKENS_PER_CHARACTER.get(target.script, _OTHER_SCRIPTS)
    # In steps, so that beam search finds rows with the same cap.
    return 16 * math.ceil((_SLACK + rate * even_length(source)) / 16)


def translation_requests(
    segments: Sequence[Segment],
    pair: Pair,
    prompt: Prompt,
    decoding: Decoding,
    examples: Sequence[Segment] = (),
    group: str = "",
    terms: str | None = None,
) -> list[Request]:
    return [
        Request(
            id=segment.id,
            messages=prompt.messages(
                pair, text, examples, segment.context, terms.replace("{terms}", own) if terms and own else ""
            ),
            max_tokens=decoding.cap(output_cap(text, pair.target)),
            decoding=decoding,
            seed=int(fingerprint(decoding.seed, str(pair), segment.id), 16) % 2**31,
            group=group,
            pair=pair,
            passage=text,
            stop=prompt.stops(pair, text),
        )
        for segment in segments
        for text, own in [((segment.source or "").strip(), segment.metadata.get("shown_terms"))]
    ]
