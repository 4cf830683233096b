"""What a sweep's translations have cost, and what a dry run says that the rest would."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from babelgap.engines.settings import EndpointSettings, GatewaySettings, ServerSettings, ServiceSettings
from babelgap.evaluation.pipeline import Evaluator
from babelgap.records import Segment
from babelgap.results import CellUsage, Cost
from babelgap.scorers.base import BYTES_A_TOKEN, RequestCost
from babelgap.store.stored_cell import StoredCell
from babelgap.sweep.plan import System
from babelgap.sweep.translator import requests_of
from babelgap.text.cleaning.normalising import normalised


def usage_of(cell: StoredCell, system: System) -> CellUsage:
    """Sum up the tokens, the cost and the latency of a finished cell's requests."""
    replies = cell.asked.replies()
    answered = [reply for reply in replies if reply.text is not None]
    # A request that was refused and has no count was not paid for.
    counted = [reply for reply in replies if reply.text is not None or reply.input_tokens is not None]
    input_tokens = _total([reply.input_tokens for reply in counted])
    output_tokens = _total([reply.output_tokens for reply in counted])
    answered_ids = {reply.id for reply in answered}
    characters = sum(len(_sent_text(segment)) for segment in cell.asked.segments if segment.id in answered_ids)
    # A local model and a translation service answer in batches, so that no segment has a latency of its own.
    has_latency = isinstance(system.engine, EndpointSettings | GatewaySettings)
    seconds = [reply.seconds for reply in answered if reply.seconds is not None and has_latency]
    price = cell.planned.price
    return CellUsage(
        requests=len(replies),
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        characters=characters,
        cost=price.of(input_tokens, output_tokens, characters) if price else None,
        median_seconds=median(seconds) if seconds else None,
        p95_seconds=float(np.quantile(seconds, 0.95)) if seconds else None,
    )


def _total(counts: Sequence[int | None]) -> int | None:
    """Add up some counts. Give None if any is unknown, because a sum that lacks terms would look like the whole."""
    return None if None in counts else sum(filter(None, counts))


def _sent_text(segment: Segment) -> str:
    return (segment.source or "").strip()


def cost_of_model(cells: Sequence[StoredCell], system: System, examples: Sequence[Sequence[Segment]]) -> Cost | None:
    """Estimate what one model has yet to be asked, unless it is free. `examples` are each cell's few-shot examples."""
    price = cells[0].planned.price
    if not system.prompt or not (price or isinstance(system.engine, ServerSettings)):
        return None
    requests = []
    likely_output_bytes = 0.0
    for cell, cell_examples in zip(cells, examples, strict=True):
        stored = cell.asked.translations(cell.asked.segments)
        pending = [segment for segment in cell.asked.segments if segment.id not in stored]
        requests += requests_of(cell.asked, system, pending, cell_examples)
        likely_output_bytes += sum(len(_sent_text(segment).encode()) for segment in pending) * _growth_of(cell)
    characters = sum(len(request.passage) for request in requests)
    input_tokens = sum(len(turn.content.encode()) for request in requests for turn in request.messages) // BYTES_A_TOKEN
    most_output_tokens = sum(request.max_tokens for request in requests)

    cost = Cost(name=cells[0].planned.model, requests=len(requests))
    if isinstance(system.engine, ServiceSettings):
        cost["characters"] = characters
    else:
        cost["input_tokens"] = input_tokens
        cost["most_output_tokens"] = most_output_tokens
    if price:
        cost["cost"] = price.of(input_tokens, int(likely_output_bytes) // BYTES_A_TOKEN, characters) or 0
        cost["most_cost"] = price.of(input_tokens, most_output_tokens, characters) or 0
    return cost


def _growth_of(cell: StoredCell) -> float:
    """Give the bytes of a cell's references for each byte of its sources, or 1 if it has none."""
    with_references = [segment for segment in cell.segments if segment.references]
    source_bytes = sum(len(_sent_text(segment).encode()) for segment in with_references)
    return sum(len(segment.references[0].encode()) for segment in with_references) / source_bytes if source_bytes else 1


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
