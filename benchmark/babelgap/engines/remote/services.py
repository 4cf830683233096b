"""How the translation services differ: their requests and limits, as their own manuals give them."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

ServiceName = Literal["deepl", "google-translate", "azure-translator"]


@dataclass(frozen=True)
class ServiceCall:
    """What one POST to a service carries."""

    body: Any
    query: dict[str, str] = field(default_factory=dict)


def _json_bytes(text: str) -> int:
    """Give the bytes that a text takes in a JSON list, with its quotation marks and its comma."""
    return len(json.dumps(text, ensure_ascii=False).encode()) + 1


def _utf16_units(text: str) -> int:
    """Give a text's length in UTF-16 code units, which is how Azure counts characters."""
    return len(text.encode("utf-16-le")) // 2


@dataclass(frozen=True, kw_only=True)
class Service:
    """How to ask one translation service, and how much it takes at once."""

    address: str
    path: str
    key_variable: str
    key_header: str
    key_prefix: str = ""  # what stands before the key in its header
    # From the texts, the codes of their language and of the target, and further options.
    make_call: Callable[[list[str], str, str, dict[str, Any]], ServiceCall]
    read_reply: Callable[[Any], list[str]]
    most_texts: int
    most_size: int  # as `size_of` counts it
    size_of: Callable[[str], int] = _json_bytes
    formalities: Mapping[str, str] = field(default_factory=dict)
    free_address: str | None = None


def _deepl_call(texts: list[str], source: str, target: str, options: dict[str, Any]) -> ServiceCall:
    """Make the call that asks DeepL to translate the texts."""
    source_without_variant = source.partition("-")[0]  # only a target has variants, such as en-GB
    body = {"text": texts, "source_lang": source_without_variant.upper(), "target_lang": target.upper()}
    return ServiceCall(body | options)


def _deepl_translations(reply: Any) -> list[str]:
    return [translation["text"] for translation in reply["translations"]]


def _google_call(texts: list[str], source: str, target: str, options: dict[str, Any]) -> ServiceCall:
    """Make the call that asks Google Cloud Translation to translate the texts."""
    # Its default format is HTML, which returns an apostrophe as &#39;.
    body = {"q": texts, "source": source, "target": target, "format": "text"}
    return ServiceCall(body | options)


def _google_translations(reply: Any) -> list[str]:
    return [translation["translatedText"] for translation in reply["data"]["translations"]]


def _azure_call(texts: list[str], source: str, target: str, options: dict[str, Any]) -> ServiceCall:
    """Make the call that asks Azure Translator to translate the texts. It takes all else in the query."""
    body = [{"Text": text} for text in texts]
    query = {"api-version": "3.0", "from": source, "to": target}
    return ServiceCall(body, query | options)


def _azure_translations(reply: Any) -> list[str]:
    return [result["translations"][0]["text"] for result in reply]


# The bytes of a call that are kept for all but its texts.
_ROOM_FOR_OPTIONS = 1000

SERVICES: dict[str, Service] = {
    "deepl": Service(
        address="https://api.deepl.com",
        free_address="https://api-free.deepl.com",
        path="/v2/translate",
        key_variable="DEEPL_AUTH_KEY",
        key_header="Authorization",
        key_prefix="DeepL-Auth-Key ",
        make_call=_deepl_call,
        read_reply=_deepl_translations,
        most_texts=50,
        most_size=128 * 1024 - _ROOM_FOR_OPTIONS,
        # Not `prefer_more`, which a language without it would ignore in silence.
        formalities={"formal": "more", "informal": "less"},
    ),
    "google-translate": Service(
        address="https://translation.googleapis.com",
        path="/language/translate/v2",
        key_variable="GOOGLE_TRANSLATE_API_KEY",
        key_header="X-Goog-Api-Key",
        make_call=_google_call,
        read_reply=_google_translations,
        most_texts=128,
        most_size=100_000 - _ROOM_FOR_OPTIONS,
    ),
    "azure-translator": Service(
        address="https://api.cognitive.microsofttranslator.com",
        path="/translate",
        key_variable="AZURE_TRANSLATOR_KEY",
        key_header="Ocp-Apim-Subscription-Key",
        make_call=_azure_call,
        read_reply=_azure_translations,
        most_texts=1000,
        most_size=50_000,
        size_of=_utf16_units,
    ),
}
