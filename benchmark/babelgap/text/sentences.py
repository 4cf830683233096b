"""Where a paragraph's sentences begin and end, in any script."""

import regex

_END = regex.compile(r"[.!?…।؟]+[\"”“»«’')\]]*\s+(?=[^\p{Ll}])|[。！？]+[”」』]*\s*|\n\s*")
# A title, an initial or an ordinal number ends in a full stop too.
_SHORTENED = regex.compile(
    r"(?r)(?<![\p{L}\p{N}'’])(?:\p{L}|\p{Lu}[\p{Ll}--[aeiouyаеиоуыэюя]]{1,3}|\d{1,2}"
    r"|Sra|Dra|Mme|Prof|Gov|Sen|Rep|Rev|Gen|Col|Capt|Ing|Sig|Dott|No|vs)\.\s+\Z",
    regex.V1,
)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """In doubt, two sentences stay together."""
    ends = [end.end() for end in _END.finditer(text) if not _SHORTENED.search(text, max(0, end.start() - 6), end.end())]
    return [(start, end) for start, end in zip([0, *ends], [*ends, len(text)], strict=True) if text[start:end].strip()]
