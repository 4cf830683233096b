"""How the translation services differ: their requests, language codes and limits, as their own manuals give them."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from babelgap.languages import Language

ServiceName = Literal["deepl", "google-translate", "azure-translator"]
Call = tuple[Any, dict[str, str]]  # the body and the query


def _json_bytes(text: str) -> int:
    return len(json.dumps(text, ensure_ascii=False).encode()) + 1


@dataclass(frozen=True)
class Service:
    address: str
    path: str
    key_variable: str
    key_header: tuple[str, str]  # its name, and what stands before the key
    call: Callable[[list[str], str, str, dict[str, Any]], Call]  # of the texts, the two codes and more options
    read: Callable[[Any], list[str]]
    most_texts: int
    most_size: int
    codes: Mapping[str, str]  # by language, or by language with its region or script
    size: Callable[[str], int] = _json_bytes
    formalities: Mapping[str, str] = field(default_factory=dict)
    free_address: str | None = None

    def code(self, language: Language) -> str:
        keys = (f"{language.code}_{language.region}", f"{language.code}_{language.script}", language.code)
        return next((self.codes[key] for key in keys if key in self.codes), language.code)


_LATIN_AMERICA = (
    "419",
    "MX",
    "AR",
    "BO",
    "CL",
    "CO",
    "CR",
    "CU",
    "DO",
    "EC",
    "GT",
    "HN",
    "NI",
    "PA",
    "PE",
    "PY",
    "SV",
    "UY",
    "VE",
)

# The sizes leave 1,000 bytes for the rest of a request.
SERVICES: dict[str, Service] = {
    "deepl": Service(
        "https://api.deepl.com",
        "/v2/translate",
        "DEEPL_AUTH_KEY",
        ("Authorization", "DeepL-Auth-Key "),
        # Only a target has variants.
        lambda texts, source, target, more: (
            {"text": texts, "source_lang": source.partition("-")[0].upper(), "target_lang": target.upper()} | more,
            {},
        ),
        lambda reply: [each["text"] for each in reply["translations"]],
        most_texts=50,
        most_size=128 * 1024 - 1000,
        codes={
            "en": "en-US",
            "en_GB": "en-GB",
            "pt": "pt-BR",
            "pt_PT": "pt-PT",
            "zh": "zh-Hans",
            "zh_Hant": "zh-Hant",
            "no": "nb",
        }
        | {f"es_{region}": "es-419" for region in _LATIN_AMERICA},
        # Not `prefer_more`, which a language without it would ignore in silence.
        formalities={"formal": "more", "informal": "less"},
        free_address="https://api-free.deepl.com",
    ),
    "google-translate": Service(
        "https://translation.googleapis.com",
        "/language/translate/v2",
        "GOOGLE_TRANSLATE_API_KEY",
        ("X-Goog-Api-Key", ""),
        # Its default format is HTML, which returns an apostrophe as &#39;.
        lambda texts, source, target, more: (
            {"q": texts, "source": source, "target": target, "format": "text"} | more,
            {},
        ),
        lambda reply: [each["translatedText"] for each in reply["data"]["translations"]],
        most_texts=128,
        most_size=99_000,
        codes={"zh": "zh-CN", "zh_Hant": "zh-TW", "pt_PT": "pt-PT", "fr_CA": "fr-CA", "nb": "no", "mni": "mni-Mtei"},
    ),
    "azure-translator": Service(
        "https://api.cognitive.microsofttranslator.com",
        "/translate",
        "AZURE_TRANSLATOR_KEY",
        ("Ocp-Apim-Subscription-Key", ""),
        lambda texts, source, target, more: (
            [{"Text": text} for text in texts],
            {"api-version": "3.0", "from": source, "to": target} | more,
        ),
        lambda reply: [each["translations"][0]["text"] for each in reply],
        most_texts=1000,
        most_size=50_000,
        size=lambda text: len(text.encode("utf-16-le")) // 2,
        codes={"zh": "zh-Hans", "zh_Hant": "zh-Hant", "pt_PT": "pt-pt", "fr_CA": "fr-ca", "no": "nb", "mn": "mn-Cyrl"}
        | {"sr": "sr-Cyrl", "sr_Latn": "sr-Latn", "ckb": "ku", "ku": "kmr", "ny": "nya", "lg": "lug", "rn": "run"},
    ),
}
