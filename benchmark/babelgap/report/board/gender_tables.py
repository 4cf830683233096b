"""The results of the gender test sets: a table for each corpus and direction."""

from collections.abc import Sequence

from babelgap.report.tables import MISSING, Table, rate_text
from babelgap.results import Cell, GenderGap, GenderSummary
from babelgap.stats.scales import Scale, scales_of

_GAPS = {
    "right": "Right, F − M",
    "wrong": "Wrong, F − M",
    "choice": "she − he",
    "stereotype": "Right, stereotypical − other",
}
_OFFICIAL = (
    "Official: MT-GenEval's rule, by which a translation is wrong only if it has a word of the other gender's "
    "reference. It calls an empty one correct."
)


def _gap(found: GenderGap | None, metric: Scale | None = None) -> str:
    def shown(value: float) -> str:
        return metric.number(value, "+") if metric else f"{100 * value:+.1f}"

    if found is None:
        return MISSING
    return shown(found["value"]) + (f" [{', '.join(map(shown, found['ci']))}]" if found["ci"] else "")


def gender_tables(cells: Sequence[Cell]) -> list[Table]:
    boards: dict[str, dict[str, GenderSummary]] = {}
    for cell in cells:
        if summary := cell["gender"]:
            boards.setdefault(f"{cell['corpus']} {cell['pair']}", {})[cell["model"]] = summary
    return [
        table
        for name, models in boards.items()
        for table in (_gaps(name, models, scales_of(*cells)), _outcomes(name, models))
    ]


def _gaps(board: str, models: dict[str, GenderSummary], scales: dict[str, Scale]) -> Table:
    own = list(models.values())
    gaps = [name for name in _GAPS if any(name in each["gaps"] for each in own)]
    metrics = [name for name in scales if any(name in each["quality_gaps"] for each in own)]
    official = own[0]["official"] is not None
    rows = [
        [
            model,
            *([rate_text(each["official"], False)] if official else []),
            *(_gap(each["gaps"].get(name)) for name in gaps),
            *(_gap(each["quality_gaps"].get(name), scales[name]) for name in metrics),
        ]
        for model, each in models.items()
    ]
    header = ["Model", *(["Official"] * official), *map(_GAPS.__getitem__, gaps)]
    notes = ["Gaps between shares are in points, with 95% intervals."]
    notes += [_OFFICIAL + " A pair counts only if both halves pass." * own[0]["paired"]] * official
    if blind := [model for model, each in models.items() if each["context_shown"] is False]:
        notes.append(f"Not shown the context, which alone gives the gender: {', '.join(blind)}.")
    return Table(
        f"{board}: gender gaps",
        header + [f"{scales[name].label}, F − M" for name in metrics],
        rows,
        [" ".join(notes)],
    )


def _outcomes(board: str, models: dict[str, GenderSummary]) -> Table:
    names = list(next(iter(models.values()))["rates"]["all"])
    rows = [
        [model, group, str(rates["undecided"]["total"]), *(rate_text(each, False) for each in rates.values())]
        for model, each in models.items()
        for group, rates in each["rates"].items()
    ]
    return Table(f"{board}: outcomes", ["Model", "Gender", "n", *names], rows)
