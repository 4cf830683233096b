"""Tool calls. Each one acts on the user's behalf, so every call counts, and every argument."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from babelgap.parity.checks.outcomes import CheckOutcome, from_fault
from babelgap.parity.checks.structure import schema_fault, value_fault
from babelgap.parity.suite.items import ExpectedCall
from babelgap.records import ToolCall
from babelgap.text.cleaning.structured import strict_json

_LONGEST_NAME = 80  # in characters, of a name that a reason quotes
# The keywords by which a schema may take more keys than its `properties` lists.
_WIDENING_KEYWORDS = ("additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf")


@dataclass(frozen=True)
class CallCheck:
    """The calls of one reply, with all that they are held to."""

    made: Sequence[ToolCall]
    expected: ExpectedCall | None
    offered: Mapping[str, Mapping[str, Any]]  # the schema of each tool's parameters. Empty if the suite declares none
    control: Sequence[ToolCall] | None  # None for the control itself, and where it gave no reply
    same_prompt: bool  # whether the prompt translates the control's, so that their values should be equal

    def outcomes(self) -> Iterator[CheckOutcome]:
        """Check which tools were called and, if all of them were allowed, with which arguments."""
        if not (self.made or self.expected or self.control):
            return
        yield self._name_outcome()
        if self.made and not self._disallowed_names():
            yield self._arguments_outcome()

    @property
    def _allowed_names(self) -> list[str]:
        """Give the tools that may be called. The list is empty if the suite does not say, and then any may be."""
        return [self.expected.name] if self.expected else list(self.offered)

    def _disallowed_names(self) -> list[str]:
        """Give the tools that were called, though they may not be."""
        allowed = self._allowed_names
        return [call.name for call in self.made if allowed and call.name not in allowed]

    def _name_outcome(self) -> CheckOutcome:
        """Check that the right tools were called, and that no call was made twice."""
        if disallowed := self._disallowed_names():
            allowed = " or ".join(self._allowed_names)
            return from_fault("tool_name", f"called {disallowed[0][:_LONGEST_NAME]}, not {allowed}")
        if self.expected and not self.made:
            return from_fault("tool_name", f"did not call {self.expected.name}")
        call_counts = Counter((call.name, repr(_parsed_arguments(call))) for call in self.made)
        for (name, _), count in call_counts.items():
            if count > 1:
                return from_fault("tool_name", f"made the same call to {name[:_LONGEST_NAME]} {count} times")
        if self.control is None:
            return CheckOutcome("tool_name", 1.0)
        return self._names_against_control(self.control)

    def _names_against_control(self, control: Sequence[ToolCall]) -> CheckOutcome:
        """Fail a tool that was called more often than by the control, and doubt one that was called less often."""
        counts = Counter(call.name for call in self.made)
        control_counts = Counter(call.name for call in control)
        if self.expected:  # one call to it is right, even if the control made none
            control_counts[self.expected.name] = max(1, control_counts[self.expected.name])
        if extra_names := list(counts - control_counts):
            name = extra_names[0]
            comparison = "more often than the control" if control_counts[name] else "where the control did not"
            return from_fault("tool_name", f"called {name[:_LONGEST_NAME]} {comparison}")
        lacking_names = list(control_counts - counts)
        if lacking_names and not self.expected:
            return CheckOutcome(
                "tool_name", None, f"did not call {lacking_names[0][:_LONGEST_NAME]}, as the control did"
            )
        return CheckOutcome("tool_name", 1.0)

    def _arguments_outcome(self) -> CheckOutcome:
        """Check the arguments of every call. A fault in any of them comes before a doubt."""
        for call in self.made:
            if fault := self._argument_fault(call):
                return from_fault("tool_arguments", fault)
        for call in self.made:
            if doubt := self._argument_doubt(call):
                return CheckOutcome("tool_arguments", None, doubt)
        return CheckOutcome("tool_arguments", 1.0)

    @property
    def _expected_arguments(self) -> dict[str, Any]:
        if self.expected is None:
            return {}
        return self.expected.arguments or {}

    def _argument_fault(self, call: ToolCall) -> str | None:
        """Describe how a call's arguments depart from the expected ones or from the tool's schema."""
        arguments = _parsed_arguments(call)
        if not isinstance(arguments, dict):
            return "the arguments are not a JSON object"
        missing_keys = [key for key in self._expected_arguments if key not in arguments]
        if missing_keys:
            return f"$.{missing_keys[0]} is missing"
        if schema := self.offered.get(call.name):
            if fault := schema_fault(arguments, dict(schema)):
                return fault
            if undeclared := next(_undeclared_paths(arguments, schema, "$"), None):
                return f"{undeclared[:_LONGEST_NAME]} is no argument of {call.name}"
        return value_fault(arguments, self._expected_arguments)

    def _argument_doubt(self, call: ToolCall) -> str | None:
        """Describe an argument that the suite leaves open, and that the control's call does not vouch for."""
        if self.control is None:
            return None
        control_calls = [_parsed_arguments(other) for other in self.control if other.name == call.name]
        control_arguments = [arguments for arguments in control_calls if isinstance(arguments, dict)]
        required_keys = self.offered.get(call.name, {}).get("required", ())
        for key, value in _parsed_arguments(call).items():
            if key in self._expected_arguments:
                continue
            control_values = [arguments[key] for arguments in control_arguments if key in arguments]
            if not control_values and key not in required_keys:
                return f"$.{key[:_LONGEST_NAME]} is neither expected nor in the control's call"
            if control_values and self.same_prompt and not _is_prose(value) and value not in control_values:
                return f"$.{key[:_LONGEST_NAME]} is not as in the control's call"
        return None


def _parsed_arguments(call: ToolCall) -> Any:
    """Give a call's arguments with their keys sorted, so that equal calls look equal, or else their raw text."""
    try:
        arguments = strict_json(call.arguments or "{}")
    except ValueError:
        return call.arguments
    return dict(sorted(arguments.items())) if isinstance(arguments, dict) else call.arguments


def _is_prose(value: Any) -> bool:
    """Tell whether a JSON value has text that may be translated, unlike a number, a flag or an id."""
    if isinstance(value, dict):
        return any(_is_prose(item) for item in value.values())
    if isinstance(value, list):
        return any(_is_prose(item) for item in value)
    if not isinstance(value, str):
        return False
    is_id = " " not in value and any(character.isdigit() for character in value)
    return not is_id


def _undeclared_paths(value: Any, schema: Any, path: str) -> Iterator[str]:
    """Find the keys that a schema does not list. JSON Schema allows them by default, but a tool does not take them."""
    if not isinstance(schema, Mapping):
        return
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _undeclared_paths(item, schema.get("items"), f"{path}[{index}]")
    takes_more = any(schema.get(keyword) for keyword in _WIDENING_KEYWORDS)
    # A tool that is declared by its name alone lists no properties, which does not say that it has none.
    if isinstance(value, dict) and schema.get("properties"):
        for key, item in value.items():
            if key in schema["properties"]:
                yield from _undeclared_paths(item, schema["properties"][key], f"{path}.{key}")
            elif not takes_more:
                yield f"{path}.{key}"
