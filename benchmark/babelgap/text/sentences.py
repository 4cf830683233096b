"""Where a paragraph's sentences begin and end, in any script."""

from itertools import pairwise

import regex

_SENTENCE_END = regex.compile(
    r"""
      [.!?…।؟]+ [\"”“»«’')\]]* \s+ (?=[^\p{Ll}])  # a stop, closing marks and a space, but no small letter next
    | [。！？]+ [”」』]* \s*                        # Chinese and Japanese need no space
    | \n\s*
    """,
    regex.VERBOSE,
)
# A title, an initial or an ordinal number ends in a full stop too. (?r) searches backwards, from the stop.
_ABBREVIATION = regex.compile(
    r"""(?r)
    (?<![\p{L}\p{N}'’])
    (?: \p{L}                                    # an initial
      | \p{Lu} [\p{Ll}--[aeiouyаеиоуыэюя]]{1,3}  # a capital and a few consonants, as in Dr and Mrs
      | \d{1,2}                                  # an ordinal number
      | Sra|Dra|Mme|Prof|Gov|Sen|Rep|Rev|Gen|Col|Capt|Ing|Sig|Dott|No|vs
    )
    \. \s+ \Z""",
    regex.V1 | regex.VERBOSE,
)
_ABBREVIATION_WITHIN = 6  # characters before the stop


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Give the start and the end of each sentence that is not blank. In doubt, two sentences stay together."""
    boundaries = [0]
    for stop in _SENTENCE_END.finditer(text):
        search_start = max(0, stop.start() - _ABBREVIATION_WITHIN)
        if not _ABBREVIATION.search(text, search_start, stop.end()):
            boundaries.append(stop.end())
    boundaries.append(len(text))
    return [(start, end) for start, end in pairwise(boundaries) if text[start:end].strip()]
