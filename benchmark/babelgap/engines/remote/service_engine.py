"""DeepL, Google Cloud Translation and Azure Translator, which take many texts in a request."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from babelgap.engines.base import Failure, Request, by_group
from babelgap.engines.remote.concurrency import ask_all
from babelgap.engines.remote.http import JsonClient
from babelgap.engines.remote.service_languages import service_code
from babelgap.engines.remote.services import SERVICES
from babelgap.engines.settings import ServiceSettings
from babelgap.files.writing import storable
from babelgap.records import Reply

# The characters in one call. Google advises no more, and Azure's free tier throttles a request near its limit.
_USUAL_CHARACTERS = 5000


class ServiceEngine:
    def __init__(self, settings: ServiceSettings) -> None:
        self._settings = settings
        self._service = SERVICES[settings.engine]
        self._client = JsonClient(settings)

    def generate(self, requests: Sequence[Request]) -> Iterator[Sequence[Reply | Failure]]:
        """Translate the requests' passages, many in a call. One that is over the service's limit is `too_long`."""
        yield [request.reply(None, "too_long") for request in requests if not self._fits(request)]
        fitting = [request for request in requests if self._fits(request)]
        # `ask_all` knows only single requests, so a batch goes under its first, with all translations as one reply.
        batches = [batch for group in by_group(fitting) for batch in self._batches(group)]
        batch_led_by = {(batch[0].group, batch[0].id): batch for batch in batches}
        first_requests = [batch[0] for batch in batch_led_by.values()]

        def ask(first: Request) -> Reply:
            """Translate the whole batch that begins with this request."""
            return self._translate(batch_led_by[first.group, first.id])

        for batch_results in ask_all(first_requests, ask, self._settings.concurrency):
            results = []
            for batch_result in batch_results:
                results += _result_for_each(batch_led_by[batch_result.group, batch_result.id], batch_result)
            yield results

    def _fits(self, request: Request) -> bool:
        """Tell whether the service takes a passage as large as this request's."""
        return self._service.size_of(request.passage) <= self._service.most_size

    def _batches(self, requests: list[Request]) -> list[list[Request]]:
        """Cut the requests, in order, into batches within the usual size and the service's number of texts."""
        batches: list[list[Request]] = []
        characters = 0  # in the last batch, with the request at hand
        for request in requests:
            characters += len(request.passage)
            if not batches or characters > _USUAL_CHARACTERS or len(batches[-1]) == self._service.most_texts:
                batches.append([])
                characters = len(request.passage)
            batches[-1].append(request)
        return batches

    def _translate(self, batch: list[Request]) -> Reply:
        """Translate a batch in one call. The reply is to its first request, and holds all translations as JSON."""
        service = self._service
        pair = batch[0].pair
        assert pair
        options = {}
        if self._settings.formality:
            options["formality"] = service.formalities[self._settings.formality]
        options |= self._settings.extra_body
        passages = [request.passage for request in batch]
        source_code = service_code(self._settings, pair.source)
        target_code = service_code(self._settings, pair.target)
        call = service.make_call(passages, source_code, target_code, options)
        read = partial(self._read_translations, len(batch))
        translations, seconds = self._client.post(service.path, call.body, read, call.query)
        return batch[0].reply(json.dumps(translations, ensure_ascii=False), seconds=seconds / len(batch))

    def _read_translations(self, text_count: int, document: Any) -> list[str]:
        """Give the translations in the service's reply, or raise if there is not one for each text."""
        translations = [storable(text) for text in self._service.read_reply(document)]
        if len(translations) != text_count:
            raise ValueError("not a translation for each text")
        return translations


def _result_for_each(batch: list[Request], batch_result: Reply | Failure) -> list[Reply | Failure]:
    """Turn the one result of a batch, whose text is a JSON list of translations, into a result for each request."""
    if isinstance(batch_result, Failure):
        return [request.failure(batch_result.cause) for request in batch]
    if batch_result.text is None:
        return [replace(batch_result, id=request.id) for request in batch]
    translations = json.loads(batch_result.text)
    return [replace(batch_result, id=request.id, text=text) for request, text in zip(batch, translations, strict=True)]
