"""Cutting a model's translations of whole documents into a translation of each segment."""

import re
from collections.abc import Sequence

from babelgap.inputs.aligning import Aligner, on_one_line
from babelgap.languages import Pair
from babelgap.records import Reply, Segment
from babelgap.store.stored_cell import StoredCell
from babelgap.text.cleaning.reasoning import split_reasoning
from babelgap.text.cleaning.replies import clean

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_WRAPPING = ' \n`"“”„«»'


def cut_documents(cell: StoredCell, aligner: Aligner) -> None:
    """Store a reply for each segment that lacks one, if its document has been translated."""
    with cell.lock():
        stored = cell.translations(cell.segments)
        documents = {document.id: document for document in cell.asked.segments}
        for reply in cell.asked.replies():
            segments = cell.documents[reply.id]
            if all(segment.id in stored for segment in segments):
                continue
            texts = _texts(cell.title, reply.text, documents[reply.id], segments, cell.pair, aligner)
            cell.append(_replies(reply, segments, texts), {segment.id: segment for segment in segments})
        cell.fold_journal()


def _texts(
    title: str, reply: str | None, document: Segment, segments: Sequence[Segment], pair: Pair, aligner: Aligner
) -> Sequence[str | None]:
    """Cut a reply to the segments. Chatter goes with the first and the last, where it is counted and cleaned away."""
    if reply is None or len(segments) == 1:
        return [reply] * len(segments)
    answer, _ = split_reasoning(reply, document.source or "")
    if not _FENCE.search(document.source or ""):
        answer = _FENCE.sub("", answer)
    translation = clean(answer, document.source, pair).text
    before, found, after = answer.partition(translation) if translation else ("", "", "")
    if not found:
        before, translation, after = "", answer, ""
    texts = [on_one_line(part) for part in aligner.parts(title, translation, segments)]
    # A quotation mark whose other half is in another segment would not be known for a wrapping.
    if _is_prose(before):
        texts[0] = f"{before.rstrip(_WRAPPING)}\n\n{texts[0]}"
    if _is_prose(after):
        texts[-1] = f"{texts[-1]}\n\n{after.lstrip(_WRAPPING)}"
    return texts


def _is_prose(chatter: str) -> bool:
    return len(chatter.strip(_WRAPPING).split()) > 1


def _replies(reply: Reply, segments: Sequence[Segment], texts: Sequence[str | None]) -> list[Reply]:
    """Make each segment's reply. If the document's was cut off, so are its last part and the empty ones after that."""
    last_filled = max((place for place, text in enumerate(texts) if text), default=0)
    replies = []
    for place, (segment, text) in enumerate(zip(segments, texts, strict=True)):
        is_before_the_cut = reply.finish == "length" and place < last_filled
        finish = "stop" if is_before_the_cut else reply.finish
        replies.append(Reply(segment.id, text, finish, reply.input_cut, reply.served_by))
    return replies
