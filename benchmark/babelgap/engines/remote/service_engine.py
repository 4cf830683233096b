"""DeepL, Google Cloud Translation and Azure Translator, which take many texts in a request."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from babelgap.engines.base import Failure, Request, by_group
from babelgap.engines.remote.concurrency import ask_all
from babelgap.engines.remote.http import JsonClient
from babelgap.engines.remote.services import SERVICES
from babelgap.engines.settings import ServiceSettings
from babelgap.files.writing import storable
from babelgap.records import Reply

# Google advises no more, and Azure's free tier throttles a request near its limit.
_USUAL_CHARACTERS = 5000


class ServiceEngine:
    def __init__(self, settings: ServiceSettings) -> None:
        self._settings, self._service, self._client = settings, SERVICES[settings.engine], JsonClient(settings)

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        fitting = [each for each in requests if self._service.size(each.passage) <= self._service.most_size]
        yield [
            each.reply(None, "too_long")
            for each in requests
            if self._service.size(each.passage) > self._service.most_size
        ]
        # A batch is asked for under its first request, with all its translations as the one reply.
        batches = {(own[0].group, own[0].id): own for group in by_group(fitting) for own in self._batches(group)}
        firsts = [own[0] for own in batches.values()]
        for results in ask_all(
            firsts, lambda first: self._ask(batches[first.group, first.id]), self._settings.concurrency
        ):
            yield [each for result in results for each in _shared_out(result, batches[result.group, result.id])]

    def _batches(self, requests: list[Request]) -> list[list[Request]]:
        batches, size = list[list[Request]](), 0
        for request in requests:
            size += len(request.passage)
            if not batches or size > _USUAL_CHARACTERS or len(batches[-1]) == self._service.most_texts:
                batches.append([])
                size = len(request.passage)
            batches[-1].append(request)
        return batches

    def _ask(self, batch: list[Request]) -> Reply:
        service, settings, pair = self._service, self._settings, batch[0].pair
        assert pair

        def read(document: Any) -> list[str]:
            if len(texts := list(map(storable, service.read(document)))) != len(batch):
                raise ValueError("not a translation for each text")
            return texts

        more = (
            {"formality": service.formalities[settings.formality]} if settings.formality else {}
        ) | settings.extra_body
        body, query = service.call(
            [each.passage for each in batch], service.code(pair.source), service.code(pair.target), more
        )
        texts, seconds = self._client.post(service.path, body, read, query)
        return batch[0].reply(json.dumps(texts, ensure_ascii=False), seconds=seconds / len(batch))


def _shared_out(result: Reply | Failure, batch: list[Request]) -> list[Reply | Failure]:
    if isinstance(result, Failure):
        return [request.failure(result.cause) for request in batch]
    texts = [None] * len(batch) if result.text is None else json.loads(result.text)
    return [replace(result, id=request.id, text=text) for request, text in zip(batch, texts, strict=True)]
