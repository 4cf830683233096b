"""What the finders that read the word alignment share."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from babelgap.engines.local.devices import Device
from babelgap.engines.word_encoder import DEFAULT_ENCODER
from babelgap.files.locations import CONFIGS
from babelgap.files.settings import Settings, read_yaml
from babelgap.findings import Finding
from babelgap.languages import Pair
from babelgap.records import Evidence, Results, Segment
from babelgap.scorers.base import Batch, Scorer, Shared
from babelgap.scorers.encodings import Encodings, encodings_of
from babelgap.scorers.errors.finder import MOST_FINDINGS, is_untranslated, rate_of_findings
from babelgap.stats.scales import Scale
from babelgap.text.alignment import Alignment


@cache
def _languages_by_encoder() -> dict[str, set[str]]:
    return {encoder: set(codes.split()) for encoder, codes in read_yaml(CONFIGS / "encoders.yaml").items()}


class AlignedFinder(Scorer):
    """A scorer for one type of finding. A subclass has a `scale` from `rate_scale`, and `findings`."""

    class Options(Settings):
        encoder: str = DEFAULT_ENCODER
        device: Device = "auto"

    scale: ClassVar[Scale]
    task = "Finding errors"
    needs = frozenset({"source", "model", "encoder"})

    def __init__(self, options: Any, pair: Pair, shared: Shared) -> None:
        super().__init__(options, pair, shared)
        self.model = shared.pins.model(options.encoder)
        self.signature = f"errors:{self.scale.name}|encoder:{self.model}"

    def skip_unknown_languages(self) -> None:
        """Leave the pair unchecked if the encoder was not trained on both of its languages."""
        known = _languages_by_encoder().get(Path(self.options.encoder).name)
        unknown = [each.name for each in (self.pair.source, self.pair.target) if known and each.code not in known]
        if unknown:
            self.signature = None
            self.why_unread = f"The encoder was not trained on {' or '.join(unknown)}."

    def download(self) -> None:
        self.model.folder()

    def findings(self, alignments: Sequence[Alignment], encodings: Encodings) -> list[list[Finding]]:
        """Give the faults of this type in each translation. They come together, so that a model can read in batches."""
        raise NotImplementedError

    def is_usual_in_message(self, message: Segment, found: Finding) -> bool:
        """Tell whether a finding is only how an application's messages are put."""
        return False

    def score(self, batch: Batch) -> Results:
        """Look for findings in each translation that has words, and count the translations that have any."""
        encodings = encodings_of(batch, self.shared, self.model, self.options.device)
        evidence: list[Evidence] = []
        alignments = {}
        for place, ((segment, text), output) in enumerate(zip(batch.pairs, batch.outputs, strict=True)):
            if is_untranslated(segment, output):
                evidence.append({"findings": None})
                continue
            evidence.append({"findings": []})
            if alignment := encodings.alignment(segment.source or "", text):
                alignments[place] = alignment
        for place, findings in zip(alignments, self.findings(list(alignments.values()), encodings), strict=True):
            segment = batch.segments[batch.segment_of[place]]
            kept = [each for each in findings if not (segment.is_message and self.is_usual_in_message(segment, each))]
            evidence[place]["findings"] = kept[:MOST_FINDINGS]
        return rate_of_findings(evidence)
