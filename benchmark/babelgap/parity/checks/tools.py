"""Tool calls. Each one acts on the user's behalf, so every call counts, and every argument."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from babelgap.parity.checks.outcomes import Outcome, from_fault
from babelgap.parity.checks.structure import schema_fault, value_fault
from babelgap.parity.suite.items import ExpectedCall
from babelgap.records import ToolCall
from babelgap.text.cleaning.structured import strict_json

_LONGEST_NAME = 80
Schema = Mapping[str, Any]


@dataclass(frozen=True)
class Calls:
    """The calls of one reply, with all that they are held to."""

    made: Sequence[ToolCall]
    expected: ExpectedCall | None
    offered: Mapping[str, Schema]  # each tool's parameters. Empty if the suite declares no tools
    control: Sequence[ToolCall] | None  # None for the control itself, and where it gave no reply
    same_prompt: bool  # whether the prompt translates the control's, so that their values should be equal

    def outcomes(self) -> Iterator[Outcome]:
        if not (self.made or self.expected or self.control):
            return
        yield self._names()
        if self.made and not self._strays():
            yield self._arguments()

    def _strays(self) -> list[str]:
        allowed = [self.expected.name] if self.expected else list(self.offered)
        return [call.name for call in self.made if allowed and call.name not in allowed]

    def _names(self) -> Outcome:
        if strays := self._strays():
            allowed = self.expected.name if self.expected else " or ".join(self.offered)
            return from_fault("tool_name", f"called {strays[0][:_LONGEST_NAME]}, not {allowed}")
        if self.expected and not self.made:
            return from_fault("tool_name", f"did not call {self.expected.name}")
        for call, count in Counter((call.name, repr(_parsed(call))) for call in self.made).items():
            if count > 1:
                return from_fault("tool_name", f"made the same call to {call[0][:_LONGEST_NAME]} {count} times")
        if self.control is None:
            return from_fault("tool_name", None)
        made = Counter(call.name for call in self.made)
        usual = Counter(call.name for call in self.control)
        if self.expected:
            usual[self.expected.name] = max(1, usual[self.expected.name])
        for name in made - usual:
            fault = "more often than the control" if usual[name] else "where the control did not"
            return from_fault("tool_name", f"called {name[:_LONGEST_NAME]} {fault}")
        if not self.expected and (lacking := usual - made):
            return Outcome("tool_name", None, f"did not call {next(iter(lacking))[:_LONGEST_NAME]}, as the control did")
        return from_fault("tool_name", None)

    def _arguments(self) -> Outcome:
        for call in self.made:
            if fault := self._fault(call):
                return from_fault("tool_arguments", fault)
        for call in self.made:
            if doubt := self._doubt(call):
                return Outcome("tool_arguments", None, doubt)
        return from_fault("tool_arguments", None)

    @property
    def _expected_arguments(self) -> dict[str, Any]:
        return (self.expected.arguments if self.expected else None) or {}

    def _fault(self, call: ToolCall) -> str | None:
        arguments = _parsed(call)
        if not isinstance(arguments, dict):
            return "the arguments are not a JSON object"
        absent = [key for key in self._expected_arguments if key not in arguments]
        if absent:
            return f"$.{absent[0]} is missing"
        if schema := self.offered.get(call.name):
            if fault := schema_fault(arguments, dict(schema)):
                return fault
            if invented := next(_undeclared(arguments, schema, "$"), None):
                return f"{invented[:_LONGEST_NAME]} is no argument of {call.name}"
        return value_fault(arguments, self._expected_arguments)

    def _doubt(self, call: ToolCall) -> str | None:
        """Where the suite does not say what an argument should be, only the control can vouch for it."""
        if self.control is None:
            return None
        usual = [
            arguments
            for each in self.control
            if each.name == call.name and isinstance(arguments := _parsed(each), dict)
        ]
        required = self.offered.get(call.name, {}).get("required", ())
        for key, value in _parsed(call).items():
            if key in self._expected_arguments:
                continue
            known = [arguments[key] for arguments in usual if key in arguments]
            if not known and key not in required:
                return f"$.{key[:_LONGEST_NAME]} is neither expected nor in the control's call"
            if known and self.same_prompt and not _is_prose(value) and value not in known:
                return f"$.{key[:_LONGEST_NAME]} is not as in the control's call"
        return None


def _parsed(call: ToolCall) -> Any:
    """The arguments with their keys in order, or their text if it is no JSON object."""
    try:
        arguments = strict_json(call.arguments or "{}")
    except ValueError:
        return call.arguments
    return dict(sorted(arguments.items())) if isinstance(arguments, dict) else call.arguments


def _is_prose(value: Any) -> bool:
    """Whether a value may be translated, unlike a number, a flag or an id."""
    if isinstance(value, list | dict):
        return any(map(_is_prose, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and (" " in value or not any(map(str.isdigit, value)))


def _undeclared(value: Any, schema: Any, path: str) -> Iterator[str]:
    """The keys that a schema does not list. JSON Schema allows them by default, but a tool does not take them."""
    if not isinstance(schema, Mapping):
        return
    if isinstance(value, list):
        for place, item in enumerate(value):
            yield from _undeclared(item, schema.get("items"), f"{path}[{place}]")
    takes_more = any(
        schema.get(key) for key in ("additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf")
    )
    # A tool that is declared by its name alone lists no properties, which does not say that it has none.
    if isinstance(value, dict) and schema.get("properties"):
        for key, item in value.items():
            if key in schema["properties"]:
                yield from _undeclared(item, schema["properties"][key], f"{path}.{key}")
            elif not takes_more:
                yield f"{path}.{key}"
