"""What a dry run says that the rest of a sweep would be charged for."""

from collections.abc import Sequence

from babelgap.evaluation.pipeline import Evaluator
from babelgap.results import Cost
from babelgap.scorers.base import RequestCost
from babelgap.store.stored_cell import StoredCell
from babelgap.text.cleaning.normalising import normalised


def costs_of_services(cells: Sequence[StoredCell]) -> list[Cost]:
    """Count the characters that each translation service has yet to be sent."""
    sources_by_model: dict[str, list[str]] = {}
    for cell in cells:
        stored = cell.translations(cell.segments)
        pending = [(segment.source or "").strip() for segment in cell.segments if segment.id not in stored]
        sources_by_model.setdefault(cell.planned.model, []).extend(pending)
    return [
        Cost(name=model, requests=len(sources), characters=sum(map(len, sources)))
        for model, sources in sources_by_model.items()
    ]


def costs_of_judges(evaluator: Evaluator, cells: Sequence[StoredCell]) -> list[Cost]:
    """Estimate each judge's requests. A translation that is yet to come is taken to be as long as its source."""
    by_judge: dict[str, list[RequestCost]] = {}
    for cell in cells:
        translations = {output.id: output.text for output in cell.outputs(evaluator.key(cell)) or ()}
        segments = [normalised(segment) if evaluator.settings.clean else segment for segment in cell.segments]
        # The added space keeps a stand-in from matching the stored reply to a real copy of the source.
        texts = [translations.get(segment.id, f"{segment.source} ") for segment in segments]
        for name, scorer in evaluator.scorers(cell).items():
            by_judge.setdefault(name, []).append(scorer.cost(segments, texts))
    costs = [
        Cost(
            name=name,
            requests=sum(cost.requests for cost in cell_costs),
            input_tokens=sum(cost.input_tokens for cost in cell_costs),
            most_output_tokens=sum(cost.most_output_tokens for cost in cell_costs),
        )
        for name, cell_costs in by_judge.items()
    ]
    return [cost for cost in costs if cost["requests"]]
