"""The directives of a text that is declared to be a printf format, compared as `msgfmt -c` compares them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, zip_longest

from babelgap.findings import Finding, Span, difference, finding, shown, span

_POSITION = r"(?:(?P<position>[1-9]\d{0,3})\$)?"
_STARS = r"(?P<width>\*(?:\d{1,4}\$)?|\d*)(?:\.(?P<precision>\*(?:\d{1,4}\$)?|\d*))?"
_DIGITS = r"\d*(?:\.\d*)?"
_C_CONVERSION = r"(?P<size>hh|h|ll|l|L|q|j|z|t)?(?P<conversion>[diouxXeEfFgGaAcCsSpn@]|<PRI\w{1,12}>)"
_COUNT_NAMES = re.compile(r"count|^n$|num|total|limit|size|amount", re.IGNORECASE)
_SHOWN_CHARACTERS = 12  # of what is no directive


@dataclass(frozen=True)
class _Dialect:
    directive: re.Pattern[str]
    same_types: Sequence[str]  # each string is of conversions that take the same type of argument
    literal: re.Pattern[str] = re.compile("%%")
    may_mix: bool = False  # directives with and without a position
    may_drop_last: bool = True  # without the program's failing


_C_TYPES = ("di", "ouxX", "eEfFgGaA")
DIALECTS = {
    "c": _Dialect(re.compile(rf"%{_POSITION}[-+ #0'I]*{_STARS}{_C_CONVERSION}"), _C_TYPES, re.compile("%[%m]")),
    "python": _Dialect(
        re.compile(rf"%(?:\((?P<name>[^()]{{0,200}})\))?[-+ #0]*{_STARS}[hlL]?(?P<conversion>[diouxXeEfFgGcrs])"),
        ("diouxX", "eEfFgG", "rs"),
        may_drop_last=False,
    ),
    "javascript": _Dialect(re.compile(rf"%{_POSITION}[-+ 0I]*{_DIGITS}(?P<conversion>[csbdoxXfj])"), ("bdoxX",)),
    "php": _Dialect(
        re.compile(rf"%{_POSITION}(?:[-+ 0]|'.)*{_DIGITS}l?(?P<conversion>[bcdeEfFgGosuxX])"),
        ("bdouxX", "eEfFgG"),
        may_mix=True,
    ),
    # These two files do not say which of their texts are formats, so "100% done" must not read as `% d`.
    "java": _Dialect(
        re.compile(rf"%{_POSITION}[-#+0,(]*{_DIGITS}(?P<conversion>[tT][a-zA-Z]|[bBhHsScCdoxXeEfgGaA])"),
        ("doxX", "eEfgGaA", "sS"),
        re.compile("%[%n]"),
        may_mix=True,
    ),
    "apple": _Dialect(
        re.compile(rf"%{_POSITION}(?:#@(?P<name>\w+)@|[-+#0']*{_STARS}{_C_CONVERSION})"), _C_TYPES, may_mix=True
    ),
}


@dataclass(frozen=True)
class _Directive:
    argument: int | str  # its number from 1, or its name
    type: str
    place: Span
    is_by_order: bool  # it has neither a position nor a name


class _InvalidFormatError(ValueError):
    def __init__(self, place: Span, complaint: str) -> None:
        self.place = place
        self.complaint = complaint


def has_directives(text: str, dialect: str) -> bool | None:
    """Tell whether a format takes any argument. Give None if the text is no valid format."""
    try:
        return bool(_directives(text, DIALECTS[dialect]))
    except _InvalidFormatError:
        return None


def printf_errors(source: str, translation: str, dialect: str, may_omit_count: bool) -> list[Finding]:
    """Find where a translation does not take the arguments that a valid format takes.

    What would stop the program, or have it read the wrong memory, is critical.
    """
    wanted = _by_argument(_directives(source, DIALECTS[dialect]))
    try:
        directives = _directives(translation, DIALECTS[dialect])
    except _InvalidFormatError as error:
        return [finding("markup", "critical", f"{shown(error.place)} {error.complaint}.", translation=[error.place])]
    given = _by_argument(directives)
    lost = [directive for argument, directive in wanted.items() if argument not in given]
    added = [directive for argument, directive in given.items() if argument not in wanted]
    retyped = [each for each in directives if each.argument in wanted and each.type != wanted[each.argument].type]
    may_drop = all(_may_drop(directive, given, DIALECTS[dialect]) for directive in lost)
    if may_omit_count and len(lost) == 1 and may_drop and (len(wanted) == 1 or _is_count(lost[0])):
        lost = []

    errors = [_wrong_type(wanted[each.argument], each) for each in retyped[:1]]
    for in_source, in_translation in zip_longest((each.place for each in lost), (each.place for each in added)):
        change = difference("markup", in_source, in_translation)
        if in_translation or not may_drop:
            change["severity"] = "critical"
        errors.append(change)
    return errors


def _by_argument(directives: Sequence[_Directive]) -> dict[int | str, _Directive]:
    return {directive.argument: directive for directive in reversed(directives)}


def _may_drop(lost: _Directive, given: Mapping[int | str, _Directive], dialect: _Dialect) -> bool:
    """Tell whether the program still runs if a format leaves out an argument."""
    if isinstance(lost.argument, str) or dialect.may_mix:
        return True
    is_last = all(isinstance(argument, int) and argument < lost.argument for argument in given)
    return is_last and dialect.may_drop_last


def _is_count(directive: _Directive) -> bool:
    return "d" in directive.type or "u" in directive.type or is_count_name(str(directive.argument))


def is_count_name(name: str) -> bool:
    return bool(_COUNT_NAMES.search(name))


def _wrong_type(in_source: _Directive, in_translation: _Directive) -> Finding:
    reason = (
        f"{shown(in_translation.place)} gets the argument of the source's {shown(in_source.place)}, of another type."
    )
    if in_translation.is_by_order:
        reason += " To reorder arguments, number them, as in %2$d."
    return finding("markup", "critical", reason, source=[in_source.place], translation=[in_translation.place])


def _directives(text: str, dialect: _Dialect) -> list[_Directive]:
    """Read a format's directives, and raise at the first % that is none."""
    directives: list[_Directive] = []
    order = count(1)
    start = text.find("%")
    while start >= 0:
        match = dialect.literal.match(text, start)
        if not match:
            match = dialect.directive.match(text, start)
            if not match:
                end = min(len(text), start + _SHOWN_CHARACTERS)
                raise _InvalidFormatError(span(text, start, end), "is no valid placeholder. A percent sign is %%")
            directives += _arguments_of(match, dialect, order)
        start = text.find("%", match.end())
    unlike_first = [each for each in directives if each.is_by_order != directives[0].is_by_order]
    if unlike_first and not dialect.may_mix:
        raise _InvalidFormatError(unlike_first[0].place, "mixes placeholders with and without a number or a name")
    return directives


def _arguments_of(match: re.Match[str], dialect: _Dialect, order: Iterator[int]) -> Iterator[_Directive]:
    """Give the arguments that one directive takes: a number for each * in it, and then its own."""
    parts = match.groupdict()
    place = span(match.string, *match.span())
    for amount in (parts.get("width") or "", parts.get("precision") or ""):
        if amount.startswith("*"):
            position = amount.strip("*$")
            yield _Directive(int(position) if position else next(order), dialect.same_types[0], place, not position)
    conversion = parts["conversion"] or ""
    alike = next((group for group in dialect.same_types if conversion and conversion in group), conversion)
    type = (parts.get("size") or "") + alike
    if parts.get("name") is not None:
        yield _Directive(str(parts["name"]), type, place, is_by_order=False)
    elif parts.get("position"):
        yield _Directive(int(str(parts["position"])), type, place, is_by_order=False)
    else:
        yield _Directive(next(order), type, place, is_by_order=True)
