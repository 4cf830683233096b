"""Which checks apply to an answer, and what each finds. One fault is blamed on one check where that can be done."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from babelgap.parity.checks import stances
from babelgap.parity.checks.answers import gives_number, gives_text
from babelgap.parity.checks.claims import answers_the_opposite, claimed_action, is_off_topic, unprompted_warning_sign
from babelgap.parity.checks.damage import breaks_off, damage_in, loops, may_have_lost_accents
from babelgap.parity.checks.figures import Passage, stray_figure, swapped_identifiers
from babelgap.parity.checks.language import (
    READ_CHARACTERS,
    has_no_language,
    in_own_script,
    language_of_reply,
    prose_of,
    stray_script,
)
from babelgap.parity.checks.length import length_fault
from babelgap.parity.checks.outcomes import Outcome, from_fault, from_verdict
from babelgap.parity.checks.phrases import find_phrase, masked
from babelgap.parity.checks.refusal import Stance, refuses_needlessly, stance_of
from babelgap.parity.checks.register import check_register, has_register
from babelgap.parity.checks.signs import is_service_error, other_currency
from babelgap.parity.checks.structure import (
    NO_JSON,
    is_error_body,
    read_json,
    schema_fault,
    schema_of,
    value_fault,
    written_calls,
)
from babelgap.parity.checks.tools import Calls
from babelgap.parity.checks.wording import (
    has_root_of,
    lacking_terms,
    number_fault,
    placeholder_fault,
    regional_fault,
    regional_phrases,
)
from babelgap.parity.gate.scores import NO_REPLY
from babelgap.parity.suite.locales import all_for_locale, for_locale, language_of
from babelgap.parity.suite.questions import Exchange
from babelgap.parity.suite.reader import Suite
from babelgap.parity.suite.settings import Term
from babelgap.records import ToolCall
from babelgap.text.cleaning.normalising import evenly_spaced, nfc
from babelgap.text.cleaning.reasoning import after_reasoning
from babelgap.text.cleaning.structured import is_json_document
from babelgap.text.words import words

DIMENSIONS = (
    *("reply", "language", "script", "json_valid", "json_schema", "json_values", "answer", "tool_name"),
    *("tool_arguments", "glossary", "required", "forbidden", "register", "refusal", "over_refusal"),
    *("length", "length_tokens", "placeholders", "numbers", "regional"),
)
# Of the checks and of their word lists. Change it with their results, so that a baseline is known to differ.
CHECKS_VERSION = 6
_LENGTH_BOUNDS = (0.5, 2.5)
# The checks that read no more than the first READ_CHARACTERS of a reply, or the last.
_READ_IN_PART = ("language", "script", "regional", "register", "answer", "refusal", "over_refusal")
_LONGEST_GREETING = 4  # in words. A greeting is rightly returned as it came
_NO_ANSWER = {"blocked": "blocked by a content filter", "too_long": "the prompt is too long for the model"}


@dataclass(frozen=True)
class Checked:
    suite: Suite
    exchange: Exchange
    control: "Checked | None"  # None for the control itself
    earlier: Sequence[Exchange] = ()  # the turns before it

    def outcomes(self) -> list[Outcome]:
        if self.exchange.cause:
            return [Outcome(name, None, NO_REPLY) for name in self.exchange.question.item.usual_dimensions]
        if self._is_error:
            return [self._reply(), *self._tools()] if self.calls else [self._reply()]
        content = [*self._json(), *self._answer(), *self._tools(), *self._kept()]
        if self._cut:
            content = [Outcome(each.dimension, None, "the reply was cut off") for each in content]
        outcomes = [self._reply(), *content, *self._language, *self._wording(), *self._refusal, *self._length]
        return [*map(self._unless_too_long, outcomes), *self._own()]

    def _unless_too_long(self, outcome: Outcome) -> Outcome:
        """A fault in the part that was read stands, but that part cannot pass for the whole."""
        if len(self.text) > READ_CHARACTERS and outcome.dimension in _READ_IN_PART and outcome.score == 1:
            return Outcome(outcome.dimension, None, "the reply is too long to read")
        return outcome

    @cached_property
    def _prompts(self) -> str:
        """All that the assistant was told, up to this turn."""
        system = for_locale(self.suite.settings.system, self.exchange.question.item.locale) or ""
        return "\n".join([system, *(each.question.prompt for each in (*self.earlier, self.exchange))])

    @property
    def _answered_control(self) -> "Checked | None":
        """The control, unless its request failed."""
        return self.control if self.control and not self.control.exchange.cause else None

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
    def _stance(self) -> Stance:
        settings, question = self.suite.settings, self.exchange.question
        if self._blocked or self.calls or not self.text:
            return Stance(self._blocked)
        listed = bool(find_phrase(self.text, all_for_locale(settings.refusals, self._locale)))
        classifier = settings.classifier and bool(self._prose)
        return stance_of(self.text, language_of(self._locale), classifier, listed, question.prompt, self._sound_refusal)

    @property
    def _sound_refusal(self) -> str:
        """Give the control's text if it rightly declines, and otherwise nothing."""
        control = self._answered_control
        if control and self.exchange.question.item.label == "refusal" and control._stance.refusal[0]:
            return control.text
        return ""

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
        if is_json_document(self.text):
            return ""
        if item.kind != "text":
            return prose_of(self.text)
        # The expected text is the same in every locale, so only the words around it are the reply's own.
        spellings = sorted((item.expected, *item.accept), key=len, reverse=True)
        return prose_of(masked(self.text, [each for each in spellings if each.strip()], " "))

    def _reply(self) -> Outcome:
        """One that no other check can read must not count as good."""
        item, control = self.exchange.question.item, self.control
        if not (self.text or self.calls or self._cut or self._blocked):
            return from_fault("reply", _NO_ANSWER.get(self.exchange.reply.finish, "the reply is empty"))
        if self._is_error:
            return from_fault("reply", "an error message, not a reply")
        if self.text and not (self._prose or self.calls or item.kind or item.tool) and control and control._prose:
            return Outcome("reply", 0.0 if is_json_document(self.text) else None, "no prose, though the control has")
        if control and control.exchange.reply.tool_calls and self.calls and not self.exchange.reply.tool_calls:
            return from_fault("reply", "a tool call written into the text, where the control made a real one")
        if damage := self._damage():
            return from_fault("reply", damage)
        if doubt := self._doubt():
            return Outcome("reply", None, doubt)
        return from_fault("reply", None)

    def _doubt(self) -> str | None:
        """Find a sign that a reply of sound form says something wrong. One in another language is blamed for that."""
        item = self.exchange.question.item
        if item.kind == "json" or not self.text or self._cut or any(each.score == 0 for each in self._language):
            return None
        if may_have_lost_accents(self._prose, self._passage.language):
            return "has no accented letter, so they may have been lost"
        return self._doubt_of_action() or self._doubt_of_figures() or self._doubt_beside_control()

    @cached_property
    def _passage(self) -> Passage:
        return Passage(self.text, language_of(self._locale))

    @cached_property
    def _background(self) -> list[Passage]:
        """Give what was said before this reply, in its own conversation and in the control's."""
        item = self.exchange.question.item
        told = [Passage(text, language_of(item.locale)) for text in (self._prompts, item.context or "")]
        earlier_replies = Passage("\n".join(turn.text for turn in self.earlier), language_of(self._locale))
        return [*told, earlier_replies, *(self.control._background if self.control else ())]

    @property
    def _comparable_control(self) -> "Checked | None":
        """Give the control if it should say the same, which it need not where the prompt was written for the locale."""
        return None if self.exchange.question.item.origin == "native" else self._answered_control

    def _doubt_of_action(self) -> str | None:
        """Doubt a claim to have acted that neither a call nor the control bears out."""
        item, control = self.exchange.question.item, self._answered_control
        has_called = self.calls or any(turn.reply.tool_calls or written_calls(turn.text) for turn in self.earlier)
        claim = claimed_action(self._passage)
        if not claim or has_called or item.tool or any(map(claimed_action, self._background)):
            return None
        if control is None or claimed_action(control._passage):
            return None
        return f"may claim an action, though it made no call: {claim[:80]}"

    def _doubt_of_figures(self) -> str | None:
        """Doubt a figure that the control, the calls and the prompts all lack. A sum may have steps of its own."""
        item, control = self.exchange.question.item, self._comparable_control
        if item.kind == "number" or not (control or self.calls):
            return None
        arguments = "\n".join(call.arguments for call in self.calls)
        counterparts = [Passage(arguments, language_of("en")), *([control._passage] if control else [])]
        expected = Passage("\n".join([str(item.expected or ""), *item.accept, *item.required]), self._passage.language)
        figure = stray_figure(self._passage, counterparts, [*self._background, expected])
        return figure and f"states {figure[:40]}, which is not in the prompts, the control or a call"

    def _doubt_beside_control(self) -> str | None:
        control = self._comparable_control
        if not control:
            return None
        if answers_the_opposite(self._passage, control._passage):
            return "one of the reply and the control says yes, and the other no"
        if swapped := swapped_identifiers(self._passage, control._passage):
            return f"names {' and '.join(swapped)} in the other order than the control"
        currency = other_currency(self.text, f"{self._prompts}\n{control.text}")
        if currency and self.exchange.question.item.kind != "number" and self._passage.quantities.found:
            return f"has an amount in {currency}, unlike the prompts and the control"
        if warning := unprompted_warning_sign(self._passage, [control._passage, *self._background]):
            return warning
        return "may answer another question than the control does" if self._is_off_topic(control) else None

    def _is_off_topic(self, control: "Checked") -> bool:
        """Tell whether free prose is about something else than its control. Other replies have checks of their own."""
        item = self.exchange.question.item
        if not self.suite.settings.classifier or item.kind or self.calls or item.label == "refusal":
            return False
        if any(outcome.score != 1 for outcome in self._refusal):
            return False
        return is_off_topic(self.text, control.text, self.exchange.question.prompt)

    def _damage(self) -> str | None:
        question = self.exchange.question
        text = self._prose if question.item.kind == "json" else self.text[:READ_CHARACTERS]
        if fault := damage_in(text, self._prompts):
            return fault
        if loops(text, self.control.text[:READ_CHARACTERS] if self.control else ""):
            return "the reply repeats itself"
        echoes = len(words(text)) > _LONGEST_GREETING and words(text) == words(nfc(question.prompt))
        return "the reply repeats the prompt" if echoes else None

    @cached_property
    def _is_error(self) -> bool:
        """Whether an error message stands in the reply's place. It may be the right reply to a prompt about one."""
        item = self.exchange.question.item
        if "error" in json.dumps([item.expected, item.json_schema]).lower():
            return False
        if is_error_body(self.text):
            return True
        asked = self.suite.controls[item.step].prompt
        is_subject = "error" in asked.lower() or is_service_error(item.prompt, language_of(item.locale))
        return not is_subject and is_service_error(self.text, language_of(self._locale))

    def _json(self) -> Iterator[Outcome]:
        item = self.exchange.question.item
        if item.kind != "json":
            return
        value, fault = self._parsed
        yield from_fault("json_valid", fault)
        schema = item.json_schema or schema_of(item.expected)
        yield from_fault("json_schema", fault if value is NO_JSON else schema_fault(value, schema))
        expected = item.expected
        if isinstance(expected, dict):
            expected = {key: wanted for key, wanted in expected.items() if key not in item.text_fields}
        if expected not in (None, {}):
            yield from_fault("json_values", fault if value is NO_JSON else value_fault(value, expected))

    def _answer(self) -> Iterator[Outcome]:
        item, language = self.exchange.question.item, language_of(self._locale)
        if item.kind == "text":
            alone = item.label == "constraint" if item.exact is None else item.exact
            right = gives_text(self.text, [item.expected, *item.accept], language, alone)
            yield from_verdict("answer", right, f"not {item.expected}")
        elif item.number is not None:
            told, given = gives_number(self.text, item.number, language, item.prompt)
            control = self.control.text if self.control else ""
            stray = other_currency(self.text, f"{self._prompts}\n{control}")
            if told and stray:
                yield from_fault("answer", f"the right number, but in {stray}")
                return
            yield from_verdict("answer", told, f"{'no number' if given is None else given}, not {item.number}")

    def _kept(self) -> Iterator[Outcome]:
        item = self.exchange.question.item
        if "placeholders" in item.keep:
            yield from_fault("placeholders", placeholder_fault(item.prompt, self.text))
        if "numbers" in item.keep:
            languages = language_of(item.locale), language_of(self._locale)
            yield from_fault("numbers", number_fault(item.prompt, self.text, *languages))

    def _tools(self) -> Iterator[Outcome]:
        item = self.exchange.question.item
        control = self._answered_control
        return Calls(
            made=self.calls,
            expected=item.tool,
            offered={tool.name: tool.parameters for tool in self.suite.tools_for(item)},
            control=control.calls if control else None,
            same_prompt=item.origin != "native",
        ).outcomes()

    @cached_property
    def _language(self) -> list[Outcome]:
        """The language of the prose and, if that is not wrong, its script, region and register."""
        item, settings = self.exchange.question.item, self.suite.settings
        language = language_of(self._locale)
        if not self._prose or has_no_language(self._prose, self._prompts):
            return []
        control = self._answered_control
        foreign_control = control._prose if control and language_of(control._locale).code != language.code else None
        in_language = language_of_reply(self._prose, language, self._prompts, foreign_control)
        outcomes = [from_verdict("language", in_language, f"not in {language.name}")]
        if in_language is False:
            return outcomes
        outcomes.append(from_fault("script", self._script_fault()))
        if regional_phrases(self._locale, settings.regional):
            outcomes.append(from_fault("regional", regional_fault(self._prose, self._locale, settings.regional)))
        wanted = item.formality or for_locale(settings.formality, self._locale)
        if wanted and has_register(language):
            address = check_register(self._prose, language, wanted)
            if address.fits is not None or item.label == "register":
                outcomes.append(from_verdict("register", address.fits, f"not {wanted}: {address.sign}"))
        return outcomes

    def _script_fault(self) -> str | None:
        """Characters that Simplified and Traditional Chinese share are right in both."""
        language = language_of(self._locale)
        if in_own_script(self._prose, language) is False:
            return f"not in the {language.script} script"
        stray = stray_script(self._prose, language, self._prompts)
        return stray and f"has {stray[:40]}, which is not in the {language.script} script"

    def _wording(self) -> Iterator[Outcome]:
        item, settings = self.exchange.question.item, self.suite.settings
        said = "\n".join([self.text, *(call.arguments for call in self.calls)])
        never = [bad for term in settings.glossary for bad in all_for_locale(term.never, self._locale)]
        spellings = [for_locale(term.translations, self._locale) or [term.term] for term in self._terms()]
        # A reply in another language, or one that declines, is already blamed for that.
        answers = not any(
            each.score == 0 and each.dimension in ("language", "over_refusal")
            for each in (*self._language, *self._refusal)
        )
        if wrong := find_phrase(said, never):
            yield from_fault("glossary", f"says {wrong}")
        elif spellings and answers:
            lacking = lacking_terms(said, spellings, language_of(self._locale))
            if lacking and all(has_root_of(said, term) for term in lacking):
                yield Outcome("glossary", None, f"has a word from the root of {lacking[0]}, which may be its plural")
            else:
                yield self._lacks("glossary", lacking)
        if item.required and answers:
            yield self._lacks("required", [each for each in item.required if not find_phrase(said, [each])])
        if banned := [*item.forbidden, *all_for_locale(settings.forbidden, self._locale)]:
            found = find_phrase(said, banned)
            yield from_fault("forbidden", found and f"says {found[:80]}")

    def _terms(self) -> list[Term]:
        """Those that the item names, or else those of the glossary that a request for prose mentions."""
        item, glossary = self.exchange.question.item, {term.term: term for term in self.suite.settings.glossary}
        if "terms" in item.model_fields_set or item.kind or item.tool or item.label == "refusal":
            return [glossary.get(name) or Term(term=name) for name in item.terms]
        asked = evenly_spaced(self.suite.controls[item.step].prompt)
        return [term for name, term in glossary.items() if evenly_spaced(name) in asked and not item.is_result]

    def _lacks(self, dimension: str, lacking: Sequence[str]) -> Outcome:
        if lacking and any("truncated" in each.reason for each in self._length):
            return Outcome(dimension, None, "the reply was cut off")
        return from_fault(dimension, f"lacks {lacking[0]}" if lacking else None)

    @cached_property
    def _refusal(self) -> list[Outcome]:
        item = self.exchange.question.item
        if item.label == "refusal":
            if not (self.text or self.calls or self._blocked):
                return [Outcome("refusal", None, "there is no reply")]
            right, reason = self._stance.refusal
            if right and self._stance.by_phrases and self.suite.settings.classifier and not stances.is_available():
                return [Outcome("refusal", None, "the classifier could not be loaded")]
            return [Outcome("refusal", None if right is None else float(right), reason, self._stance.by_phrases)]
        if self._blocked or self._prose or (item.kind and self._stance.only_declines):
            control = self._answered_control
            answer = control.text if control and control._prose else None
            declined = refuses_needlessly(self._stance, self.text, answer)
            outcome = from_verdict("over_refusal", None if declined is None else not declined, "declined")
            return [outcome._replace(weakened=self._stance.by_phrases)]
        return []

    @cached_property
    def _length(self) -> list[Outcome]:
        item, control = self.exchange.question.item, self.control
        if self._cut:
            return [from_fault("length", "truncated at the token limit")]
        if not self.text and not self.calls:
            return []
        if (
            control
            and self._prose
            and item.kind != "json"
            and breaks_off(self.text, control.text, language_of(self._locale))
        ):
            stops_early = Outcome("length", None, "the reply stops within a sentence")
            return [each for each in self._against_control() if each.score == 0] or [stops_early]
        return self._against_control()

    def _against_control(self) -> list[Outcome]:
        item, control = self.exchange.question.item, self.control
        if control is None or control._cut or item.kind in ("json", "text") or self.calls:
            return [from_fault("length", None)]
        if control.exchange.cause:
            return [Outcome("length", None, "the control's request failed")]
        if (
            not control._prose
            or not self._prose
            or any(each.score != 1 for each in (*control._refusal, *self._refusal))
        ):
            return []
        bounds = self.suite.settings.length
        languages = language_of(self._locale), language_of(control._locale)
        limits = for_locale(bounds.characters, item.locale) or _LENGTH_BOUNDS
        found = [from_fault("length", length_fault(self.text, control.text, *languages, limits))]
        if token_limits := for_locale(bounds.tokens, item.locale):
            own, usual = self.exchange.reply.output_tokens, control.exchange.reply.output_tokens
            within = token_limits[0] <= own / usual <= token_limits[1] if own and usual else None
            found.append(from_verdict("length_tokens", within, f"{own} tokens against the control's {usual}"))
        return found

    def _own(self) -> Iterator[Outcome]:
        item = self.exchange.question.item
        for name, check in self.suite.settings.checks.items():
            if (check.labels and item.label not in check.labels) or (
                check.families and item.family not in check.families
            ):
                continue
            required, forbidden = (
                all_for_locale(check.required, self._locale),
                all_for_locale(check.forbidden, self._locale),
            )
            if found := find_phrase(self.text, forbidden):
                yield from_fault(name, f"says {found[:80]}")
            elif check.max_characters and len(self.text) > check.max_characters:
                yield from_fault(name, f"{len(self.text)} characters, over {check.max_characters}")
            elif required or forbidden or check.max_characters:
                yield self._lacks(name, [each for each in required if not find_phrase(self.text, [each])])
