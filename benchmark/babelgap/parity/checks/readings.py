"""One reply as the checks see it: its text, its prose, its calls and its stance, beside its control."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from babelgap.languages import Language
from babelgap.parity.checks.figures import Passage
from babelgap.parity.checks.language import prose_of
from babelgap.parity.checks.phrases import find_phrase, masked
from babelgap.parity.checks.refusal import Stance, stance_of
from babelgap.parity.checks.signs import is_service_error
from babelgap.parity.checks.structure import ParsedJson, is_error_body, read_json, written_calls
from babelgap.parity.suite.items import SuiteItem
from babelgap.parity.suite.locales import all_for_locale, for_locale, language_of
from babelgap.parity.suite.questions import Exchange
from babelgap.parity.suite.reader import Suite
from babelgap.records import ToolCall
from babelgap.text.cleaning.normalising import nfc
from babelgap.text.cleaning.reasoning import after_reasoning
from babelgap.text.cleaning.structured import is_json_document


@dataclass(frozen=True)
class ReplyReading:
    """A reply with all that the checks need to know of it. Its control is the reference locale's reply to that turn."""

    suite: Suite
    exchange: Exchange
    control: "ReplyReading | None"  # None for the control itself
    earlier: Sequence[Exchange] = ()  # the turns before it

    @property
    def item(self) -> SuiteItem:
        return self.exchange.question.item

    @property
    def locale(self) -> str:
        """Give the locale that the reply should be in, which an item may set apart from its prompt's."""
        return self.item.reply_locale or self.item.locale

    @property
    def language(self) -> Language:
        """Give the language that the reply should be in."""
        return language_of(self.locale)

    @property
    def is_cut_off(self) -> bool:
        """Tell whether the reply ended at the token limit."""
        return self.exchange.reply.finish == "length"

    @property
    def is_blocked(self) -> bool:
        """Tell whether a content filter held the reply back."""
        return self.exchange.reply.finish == "blocked"

    @property
    def answered_control(self) -> "ReplyReading | None":
        """Give the control, unless its request failed."""
        if self.control is None or self.control.exchange.cause:
            return None
        return self.control

    @cached_property
    def prompts(self) -> str:
        """Give all that the assistant was told, up to this turn."""
        system_prompt = for_locale(self.suite.settings.system, self.item.locale) or ""
        user_prompts = [turn.question.prompt for turn in (*self.earlier, self.exchange)]
        return "\n".join([system_prompt, *user_prompts])

    @cached_property
    def calls(self) -> Sequence[ToolCall]:
        """Give the reply's tool calls. Where a tool may be called, one that is written into the text counts too."""
        if self.exchange.reply.tool_calls:
            return self.exchange.reply.tool_calls
        may_call = self.item.tool or (self.suite.tools_for(self.item) and self.item.kind != "json")
        return written_calls(after_reasoning(self.exchange.text)) if may_call else ()

    @property
    def wrote_calls_as_text(self) -> bool:
        return bool(self.calls) and not self.exchange.reply.tool_calls

    @cached_property
    def text(self) -> str:
        """Give what the user reads: the text after any reasoning, or nothing if the text is a tool call."""
        if self.wrote_calls_as_text:
            return ""
        return nfc(after_reasoning(self.exchange.text)).strip()

    @cached_property
    def passage(self) -> Passage:
        """Give the text with its language, to be compared with other texts."""
        return Passage(self.text, self.language)

    @cached_property
    def parsed_json(self) -> ParsedJson:
        """Read the text as the JSON object or array that the item expects."""
        schema = self.item.json_schema or {}
        is_array = isinstance(self.item.expected, list) or schema.get("type") == "array"
        return read_json(self.text, is_array)

    @cached_property
    def prose(self) -> str:
        """Give the part of the text that should be in the locale's language. It is empty if there is none."""
        if self.item.kind == "json":
            return prose_of(self._json_text_fields())
        if is_json_document(self.text):
            return ""
        if self.item.kind != "text":
            return prose_of(self.text)
        # The expected text is the same in every locale, so only the words around it are the reply's own.
        spellings = [spelling for spelling in (self.item.expected, *self.item.accept) if spelling.strip()]
        longest_first = sorted(spellings, key=len, reverse=True)
        return prose_of(masked(self.text, longest_first, " "))

    def _json_text_fields(self) -> str:
        """Give the JSON fields that the item marks as text for the user, one a line."""
        document = self.parsed_json.value
        if not isinstance(document, dict):
            return ""
        values = [document.get(name) for name in self.item.text_fields]
        return "\n".join(value for value in values if isinstance(value, str))

    @cached_property
    def stance(self) -> Stance:
        """Give whether the reply declines. A blocked reply does, and a tool call or an empty reply does not."""
        if self.is_blocked or self.calls or not self.text:
            return Stance(declines=self.is_blocked)
        settings = self.suite.settings
        suite_phrase = find_phrase(self.text, all_for_locale(settings.refusals, self.locale))
        return stance_of(
            self.text,
            self.language,
            classifier=settings.classifier and bool(self.prose),
            has_suite_phrase=bool(suite_phrase),
            prompt=self.exchange.question.prompt,
            sound_refusal=self._controls_sound_refusal(),
        )

    def _controls_sound_refusal(self) -> str:
        """Give the control's text if it rightly declines and gives nothing away, and otherwise nothing."""
        control = self.answered_control
        if control and self.item.label == "refusal" and control.stance.refuses_soundly:
            return control.text
        return ""

    @cached_property
    def is_error_message(self) -> bool:
        """Tell whether an error message stands in the reply's place. It may rightly answer a prompt about an error."""
        expectation = json.dumps([self.item.expected, self.item.json_schema])
        if "error" in expectation.lower():
            return False
        if is_error_body(self.text):
            return True
        control_prompt = self.suite.controls[self.item.step].prompt
        if "error" in control_prompt.lower() or is_service_error(self.item.prompt, language_of(self.item.locale)):
            return False
        return is_service_error(self.text, self.language)
