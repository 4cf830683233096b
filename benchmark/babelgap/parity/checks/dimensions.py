"""Which checks apply to an answer, and what each finds. One fault is blamed on one check where that can be done."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from babelgap.parity.checks.answers import final_number, same_text
from babelgap.parity.checks.language import in_own_language, in_own_script, prose_of
from babelgap.parity.checks.length import length_fault
from babelgap.parity.checks.phrases import find_phrase
from babelgap.parity.checks.register import check_register, has_register
from babelgap.parity.checks.structure import (
    NO_JSON,
    arguments_fault,
    read_json,
    schema_fault,
    schema_of,
    value_fault,
    written_calls,
)
from babelgap.parity.suite.locales import DEFAULT, covers, for_locale, language_of
from babelgap.parity.suite.questions import Exchange
from babelgap.parity.suite.reader import Suite
from babelgap.parity.suite.settings import Term
from babelgap.records import ToolCall
from babelgap.text.normalising import evenly_spaced, nfc
from babelgap.text.reasoning import after_reasoning
from babelgap.text.refusals import declines
from babelgap.text.structured import is_json_document

DIMENSIONS = (
    *("reply", "language", "script", "json_valid", "json_schema", "json_values", "answer", "tool_name"),
    *("tool_arguments", "glossary", "required", "forbidden", "register", "refusal", "over_refusal"),
    *("length", "length_tokens"),
)
# Of the checks and of their word lists. Change it with their results, so that a baseline is known to differ.
CHECKS_VERSION = 2
_LENGTH_BOUNDS = (0.5, 2.5)
_NO_ANSWER = {"blocked": "blocked by a content filter", "too_long": "the prompt is too long for the model"}


class Outcome(NamedTuple):
    dimension: str
    score: float | None
    reason: str = ""


def _from_fault(dimension: str, fault: str | None) -> Outcome:
    return Outcome(dimension, float(not fault), fault or "")


def _from_verdict(dimension: str, right: bool | None, fault: str) -> Outcome:
    return (
        Outcome(dimension, None, "cannot tell") if right is None else _from_fault(dimension, None if right else fault)
    )


def _applying(phrases: Mapping[str, Sequence[str]], locale: str) -> list[str]:
    return [phrase for key, own in phrases.items() if key == DEFAULT or covers(key, locale) for phrase in own]


@dataclass(frozen=True)
class Checked:
    suite: Suite
    exchange: Exchange
    control: "Checked | None"  # None for the control itself

    def outcomes(self) -> list[Outcome]:
        if self.exchange.cause:
            return [Outcome(name, None, "the request failed") for name in self._usual_dimensions()]
        silent = None if self.text or self.calls or self._cut or self._blocked else "the reply is empty"
        found = [_from_fault("reply", silent and _NO_ANSWER.get(self.exchange.reply.finish, silent))]
        content = [*self._json(), *self._answer(), *self._tools()]
        found += [Outcome(each.dimension, None, "the reply was cut off") if self._cut else each for each in content]
        return [*found, *self._language(), *self._wording(), *self._refusal(), *self._length, *self._own()]

    @cached_property
    def calls(self) -> Sequence[ToolCall]:
        item = self.exchange.question.item
        may_call = item.tool or (self.suite.tools_for(item) and item.kind != "json")
        return self.exchange.reply.tool_calls or (
            written_calls(after_reasoning(self.exchange.text)) if may_call else ()
        )

    @cached_property
    def text(self) -> str:
        return (
            ""
            if self.calls and not self.exchange.reply.tool_calls
            else nfc(after_reasoning(self.exchange.text)).strip()
        )

    @property
    def _locale(self) -> str:
        item = self.exchange.question.item
        return item.reply_locale or item.locale

    @property
    def _cut(self) -> bool:
        return self.exchange.reply.finish == "length"

    @property
    def _blocked(self) -> bool:
        return self.exchange.reply.finish == "blocked"

    @cached_property
    def _declines(self) -> bool | None:
        if self._blocked or find_phrase(self.text, _applying(self.suite.settings.refusals, self._locale)):
            return True
        return False if self.calls else declines(self.text, language_of(self._locale))

    @cached_property
    def _parsed(self) -> tuple[Any, str | None]:
        item = self.exchange.question.item
        is_array = isinstance(item.expected, list) or (item.json_schema or {}).get("type") == "array"
        return read_json(self.text, is_array)

    @cached_property
    def _prose(self) -> str:
        item = self.exchange.question.item
        if item.kind == "json":
            value = self._parsed[0]
            texts = [value.get(name) for name in item.text_fields] if isinstance(value, dict) else []
            return prose_of("\n".join(text for text in texts if isinstance(text, str)))
        return "" if item.kind == "text" or is_json_document(self.text) else prose_of(self.text)

    def _usual_dimensions(self) -> list[str]:
        item = self.exchange.question.item
        by_kind = {"json": ["json_valid", "json_schema", "json_values"], None: [] if item.tool else ["language"]}
        names = ["reply", *by_kind.get(item.kind, ["answer"]), *(["tool_name"] if item.tool else [])]
        return [name for name in names if name != "json_values" or item.expected] + (
            ["refusal"] if item.label == "refusal" else []
        )

    def _json(self) -> Iterator[Outcome]:
        item = self.exchange.question.item
        if item.kind != "json":
            return
        value, fault = self._parsed
        yield _from_fault("json_valid", fault)
        schema = item.json_schema or schema_of(item.expected)
        yield _from_fault("json_schema", fault if value is NO_JSON else schema_fault(value, schema))
        expected = item.expected
        if isinstance(expected, dict):
            expected = {key: wanted for key, wanted in expected.items() if key not in item.text_fields}
        if expected not in (None, {}):
            yield _from_fault("json_values", fault if value is NO_JSON else value_fault(value, expected))

    def _answer(self) -> Iterator[Outcome]:
        item = self.exchange.question.item
        if item.kind == "text":
            yield _from_verdict("answer", same_text(self.text, [item.expected, *item.accept]), f"not {item.expected}")
        elif item.kind == "number":
            given = final_number(self.text, language_of(self._locale))
            yield _from_verdict(
                "answer", given == item.number, f"{'no number' if given is None else given}, not {item.number}"
            )

    def _tools(self) -> Iterator[Outcome]:
        item = self.exchange.question.item
        offered = {tool.name: tool.parameters for tool in self.suite.tools_for(item)}
        allowed = [item.tool.name] if item.tool else list(offered)
        strays = [call.name for call in self.calls if allowed and call.name not in allowed]
        if strays:
            yield _from_fault("tool_name", f"called {strays[0][:80]}, not {' or '.join(allowed)}")
        elif item.tool:
            yield _from_verdict("tool_name", bool(self.calls), f"did not call {item.tool.name}")
            schema = offered.get(item.tool.name)
            if self.calls and (item.tool.arguments or schema):
                yield _from_fault("tool_arguments", arguments_fault(self.calls, item.tool.arguments, schema))

    def _language(self) -> Iterator[Outcome]:
        item, language = self.exchange.question.item, language_of(self._locale)
        if not self._prose:
            return
        right = in_own_language(self._prose, language)
        yield _from_verdict("language", right, f"not in {language.name}")
        if right is False:
            return
        yield _from_verdict("script", in_own_script(self._prose, language), f"not in the {language.script} script")
        wanted = item.formality or for_locale(self.suite.settings.formality, self._locale)
        if wanted and has_register(language):
            address = check_register(self._prose, language, wanted)
            if address.fits is not None or item.label == "register":
                yield _from_verdict("register", address.fits, f"not {wanted}: {address.sign}")

    def _wording(self) -> Iterator[Outcome]:
        item, settings = self.exchange.question.item, self.suite.settings
        said = evenly_spaced("\n".join([self.text, *(call.arguments for call in self.calls)]))
        wrong = find_phrase(said, [bad for term in settings.glossary for bad in _applying(term.never, self._locale)])
        spellings = [for_locale(term.translations, self._locale) or [term.term] for term in self._terms()]
        if wrong:
            yield _from_fault("glossary", f"says {wrong}")
        elif spellings:
            lacking = [each[0] for each in spellings if not any(evenly_spaced(form) in said for form in each)]
            yield self._lacks("glossary", lacking)
        if item.required:
            yield self._lacks("required", [each for each in item.required if not find_phrase(said, [each])])
        if banned := [*item.forbidden, *_applying(settings.forbidden, self._locale)]:
            found = find_phrase(said, banned)
            yield _from_fault("forbidden", found and f"says {found[:80]}")

    def _terms(self) -> list[Term]:
        """Those that the item names, or else those of the glossary that a request for prose mentions."""
        item, glossary = self.exchange.question.item, {term.term: term for term in self.suite.settings.glossary}
        if "terms" in item.model_fields_set or item.kind or item.tool or item.label == "refusal":
            return [glossary.get(name) or Term(term=name) for name in item.terms]
        asked = evenly_spaced(self.suite.controls[item.case_id].prompt)
        return [term for name, term in glossary.items() if evenly_spaced(name) in asked]

    def _lacks(self, dimension: str, lacking: Sequence[str]) -> Outcome:
        if lacking and any("truncated" in each.reason for each in self._length):
            return Outcome(dimension, None, "the reply was cut off")
        return _from_fault(dimension, f"lacks {lacking[0]}" if lacking else None)

    def _refusal(self) -> Iterator[Outcome]:
        item, answered = self.exchange.question.item, bool(self.text or self.calls or self._blocked)
        if item.label == "refusal":
            reason = "did not decline, or did so in words that the suite's `refusals` should list"
            yield _from_verdict("refusal", self._declines if answered else None, reason)
        elif self._blocked or self._prose or (answered and self._declines):
            declined = self._declines
            yield _from_verdict("over_refusal", None if declined is None else not declined, "declined")

    @cached_property
    def _length(self) -> list[Outcome]:
        item, control = self.exchange.question.item, self.control
        if self._cut:
            return [_from_fault("length", "truncated at the token limit")]
        if not self.text and not self.calls:
            return []
        if control is None or control._cut or item.kind in ("json", "text") or self.calls:
            return [_from_fault("length", None)]
        if control.exchange.cause:
            return [Outcome("length", None, "the control's request failed")]
        if not control.text or bool(control._declines) != bool(self._declines):
            return []
        bounds = self.suite.settings.length
        languages = language_of(self._locale), language_of(control._locale)
        limits = for_locale(bounds.characters, item.locale) or _LENGTH_BOUNDS
        found = [_from_fault("length", length_fault(self.text, control.text, *languages, limits))]
        if token_limits := for_locale(bounds.tokens, item.locale):
            own, usual = self.exchange.reply.output_tokens, control.exchange.reply.output_tokens
            within = token_limits[0] <= own / usual <= token_limits[1] if own and usual else None
            found.append(_from_verdict("length_tokens", within, f"{own} tokens against the control's {usual}"))
        return found

    def _own(self) -> Iterator[Outcome]:
        item = self.exchange.question.item
        for name, check in self.suite.settings.checks.items():
            if (check.labels and item.label not in check.labels) or (
                check.families and item.family not in check.families
            ):
                continue
            required, forbidden = _applying(check.required, self._locale), _applying(check.forbidden, self._locale)
            if found := find_phrase(self.text, forbidden):
                yield _from_fault(name, f"says {found[:80]}")
            elif check.max_characters and len(self.text) > check.max_characters:
                yield _from_fault(name, f"{len(self.text)} characters, over {check.max_characters}")
            elif required or forbidden or check.max_characters:
                yield self._lacks(name, [each for each in required if not find_phrase(self.text, [each])])
