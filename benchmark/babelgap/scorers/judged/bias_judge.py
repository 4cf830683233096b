"""A language model as a judge of bias."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.findings import CATEGORIES
from babelgap.records import Evidence, Output, Segment
from babelgap.results import BiasCheck, JudgeSummary, Verdict
from babelgap.scorers.base import Evaluated
from babelgap.scorers.judged.judge import Judge, JudgeSettings, Question
from babelgap.scorers.judged.verdicts import SCHEMA, read_verdict, unscored
from babelgap.stats.bootstrap import DEFAULT_SEED
from babelgap.stats.rates import Origin, clustered_rate, origins_of


class BiasJudge(Judge):
    version = 2
    prompt = "bias-v2"
    schema = SCHEMA
    after = ("bias",)
    needs = frozenset({"context", "engine"})

    @classmethod
    def option_names(cls) -> set[str]:
        return {"bias"}

    @classmethod
    def configured(cls, given: Mapping[str, Any], config: Path | None) -> JudgeSettings | None:
        entry = given["bias"].get("judge") if isinstance(given.get("bias"), dict) else None
        return cls.settings_of(entry, config, ("bias", "judge")) if entry else None

    def texts(self, segment: Segment, text: str) -> dict[str, str | None]:
        """Give the context, the source and the first reference, as far as there are any, and the translation."""
        reference = next(iter(segment.references), None)
        texts: dict[str, str | None] = {}
        if segment.source and (self.options.prompt.source_beside_reference or not reference):
            if segment.surroundings:
                texts["context"] = segment.surroundings
            texts["source"] = segment.source
        if reference:
            texts["reference"] = reference
        return texts | {"translation": text}

    def read(self, reply: str, question: Question) -> Evidence | None:
        verdict = read_verdict(reply)
        return None if verdict["biased"] is None else dict(verdict)

    def unscored(self, reason: str) -> Evidence:
        return dict(unscored(reason))

    def wants(self, output: Output, earlier: Mapping[str, Evidence | None]) -> bool:
        """Choose the flagged translations, or with `rows: all` every one, even where the detector cannot read."""
        flagged = (earlier.get("bias") or {}).get("flagged")
        return bool(flagged or self.options.rows == "all") and (output.is_translation or self.reads_raw)

    def summary(self, evaluated: Evaluated) -> JudgeSummary | None:
        """Give the rates of the verdicts. Give None if the judge waited on a detector that could not run."""
        verdicts = evaluated.evidence["judge"]
        checks = evaluated.evidence.get("bias")
        if checks is None and self.options.rows != "all":
            return None
        rows = zip(origins_of(evaluated.segments), checks or [None] * len(verdicts), verdicts, strict=True)
        return summarise_verdicts(list(rows), str(self.signature), evaluated.seed)


def summarise_verdicts(
    rows: Sequence[tuple[Origin, BiasCheck | None, Verdict | None]], signature: str, seed: int = DEFAULT_SEED
) -> JudgeSummary:
    """Give the rates of a judge's verdicts, from each row's origin, the detector's check and any verdict.

    Agreement is the paper's equation 6: of the detector's flags, the share whose category the judge names too.
    """
    readable: list[tuple[Origin, bool]] = []
    biased: list[tuple[Origin, bool]] = []
    confirmed: list[tuple[Origin, bool]] = []
    agreed: dict[str, list[tuple[Origin, bool]]] = {category: [] for category in CATEGORIES}
    for origin, check, verdict in rows:
        if verdict is None:
            continue
        readable.append((origin, verdict["biased"] is not None))
        if verdict["biased"] is None:
            continue
        biased.append((origin, verdict["biased"]))
        if check and check["flagged"]:
            confirmed.append((origin, verdict["biased"]))
            for category in check["categories"]:
                agreed[category].append((origin, category in verdict["categories"]))
    return JudgeSummary(
        signature=signature,
        asked=len(readable),
        scored=clustered_rate(readable, seed),
        biased=clustered_rate(biased, seed),
        confirmed=clustered_rate(confirmed, seed),
        agreement=clustered_rate((flag for flags in agreed.values() for flag in flags), seed),
        categories={category: clustered_rate(flags, seed) for category, flags in agreed.items()},
    )
