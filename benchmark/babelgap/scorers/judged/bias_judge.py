"""A language model as a judge of bias."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from babelgap.records import Evidence, Output, Segment
from babelgap.results import BiasCheck, JudgeSummary, Verdict
from babelgap.scorers.base import Evaluated
from babelgap.scorers.bias.rates import CATEGORIES
from babelgap.scorers.judged.judge import Judge, JudgeSettings
from babelgap.scorers.judged.verdicts import SCHEMA, read_verdict, unscored
from babelgap.stats.bootstrap import DEFAULT_SEED
from babelgap.stats.rates import Origin, clustered_rate, origins_of


class BiasJudge(Judge):
    version, prompt, schema, after = 2, "bias-v2", SCHEMA, ("bias",)
    needs = frozenset({"context", "engine"})

    @classmethod
    def option_names(cls) -> set[str]:
        return {"bias"}

    @classmethod
    def configured(cls, given: Mapping[str, Any], config: Path | None) -> JudgeSettings | None:
        entry = given["bias"].get("judge") if isinstance(given.get("bias"), dict) else None
        return cls.settings_of(entry, config, ("bias", "judge")) if entry else None

    def texts(self, segment: Segment, text: str) -> dict[str, str | None]:
        reference = next(iter(segment.references), None)
        # The first prompt speaks of a reference alone.
        source = None if reference and self.options.prompt_name == "bias-v1" else segment.source
        known = {"context": source and segment.surroundings, "source": source, "reference": reference}
        return {**{name: each for name, each in known.items() if each}, "translation": text}

    def read(self, reply: str) -> Evidence | None:
        return None if (verdict := read_verdict(reply))["biased"] is None else dict(verdict)

    def unscored(self, reason: str) -> Evidence:
        return dict(unscored(reason))

    def wants(self, output: Output, earlier: Mapping[str, Evidence | None]) -> bool:
        """With `rows: all` it also reads directions that the detector cannot."""
        flagged = (earlier.get("bias") or {}).get("flagged")
        return bool(flagged or self.options.rows == "all") and (output.is_translation or self.reads_raw)

    def summary(self, evaluated: Evaluated) -> JudgeSummary | None:
        verdicts, findings = evaluated.evidence["judge"], evaluated.evidence.get("bias")
        if findings is None and self.options.rows != "all":
            return None
        rows = zip(origins_of(evaluated.segments), findings or [None] * len(verdicts), verdicts, strict=True)
        return summarise_verdicts(list(rows), str(self.signature), evaluated.seed)


def summarise_verdicts(
    rows: Sequence[tuple[Origin, BiasCheck | None, Verdict | None]], signature: str, seed: int = DEFAULT_SEED
) -> JudgeSummary:
    """Agreement is the paper's equation 6: of the detector's flags, the share whose category the judge names too."""
    asked = [(origin, finding, verdict) for origin, finding, verdict in rows if verdict]
    scored = [(origin, finding, verdict) for origin, finding, verdict in asked if verdict["biased"] is not None]
    confirmed = [
        (origin, bool(verdict["biased"])) for origin, finding, verdict in scored if finding and finding["flagged"]
    ]
    agreed: dict[str, list[tuple[Origin, bool]]] = {category: [] for category in CATEGORIES}
    for origin, finding, verdict in scored:
        for category in finding["categories"] if finding else ():
            agreed[category].append((origin, category in verdict["categories"]))
    return JudgeSummary(
        signature=signature,
        asked=len(asked),
        scored=clustered_rate(((origin, verdict["biased"] is not None) for origin, _, verdict in asked), seed),
        biased=clustered_rate(((origin, bool(verdict["biased"])) for origin, _, verdict in scored), seed),
        confirmed=clustered_rate(confirmed, seed),
        agreement=clustered_rate((flag for flags in agreed.values() for flag in flags), seed),
        categories={category: clustered_rate(flags, seed) for category, flags in agreed.items()},
    )
