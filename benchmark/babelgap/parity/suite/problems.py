"""What is wrong with a suite as a whole: the problems that keep it from running, and the warnings that do not."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from babelgap.errors import suggest
from babelgap.files.settings import place_of
from babelgap.parity.checks.register import has_register, register_languages
from babelgap.parity.checks.structure import schema_fault, schema_of
from babelgap.parity.suite.items import SuiteItem
from babelgap.parity.suite.locales import DEFAULT, covers, for_locale, language_of
from babelgap.stats.gaps import MOST_CASES, cases_to_settle

if TYPE_CHECKING:
    from babelgap.parity.suite.reader import Suite


def item_problems(suite: "Suite", every_line_was_read: bool) -> Iterator[str]:
    """Name each item that is a duplicate, is in a locale that the suite lacks, or does not fit its control or tools."""
    first_places: dict[tuple[str, int, str], str] = {}
    turn_counts = Counter((item.case_id, item.locale) for item in suite.items)
    for place, item in suite.placed:
        key = (item.case_id, item.turn, item.locale)
        if key in first_places:
            first = first_places[key]
            yield f"{place}: {item.case_id} in {item.locale} is a duplicate of {first}. Remove or rename one."
        else:
            first_places[key] = place
        if item.locale not in suite.locales:
            yield f"{place}: {item.locale} is not a supported locale. {suggest(item.locale, suite.locales)}"
        is_last_turn = item.turn == turn_counts[item.case_id, item.locale]
        for problem in (
            _control_problem(suite, item, is_last_turn, every_line_was_read),
            _tool_problem(suite, item),
            _schema_problem(item),
        ):
            if problem:
                yield f"{place}: {problem}"


def _control_problem(suite: "Suite", item: SuiteItem, is_last_turn: bool, every_line_was_read: bool) -> str | None:
    """Say why an item cannot be compared with its control, which is the same case in the reference locale."""
    if (item.case_id, 1) not in suite.controls:
        caveat = "" if every_line_was_read else ", unless it is on a line that could not be read"
        return f"{item.case_id} has no control in {suite.reference}{caveat}. Add one."
    control = suite.controls.get(item.step)
    control_goes_on = (item.case_id, item.turn + 1) in suite.controls
    if control is None or (is_last_turn and control_goes_on):
        return f"{item.case_id} has another number of turns than its control. Give both the same."
    if (item.kind is None) != (control.kind is None):
        return "of this item and its control, only one has an expected answer. Give it to both."
    return None


def _tool_problem(suite: "Suite", item: SuiteItem) -> str | None:
    """Say why the call that an item expects cannot be made with the tools that the suite offers it."""
    if not item.tool or not suite.settings.tools:
        return None
    offered = {tool.name: tool for tool in suite.tools_for(item)}
    if item.tool.name not in offered:
        return f"the tool {item.tool.name} is not offered here. {suggest(item.tool.name, offered)}"
    fault = _fault_of_expectation(item.tool.arguments or {}, offered[item.tool.name].parameters)
    if fault:
        return f"the expected arguments break the tool's own schema ({fault}). Mend one."
    return None


def _schema_problem(item: SuiteItem) -> str | None:
    """Say how the JSON that an item expects breaks the item's own schema, if it does."""
    if not item.json_schema or not item.expected:
        return None
    fault = _fault_of_expectation(item.expected, item.json_schema)
    if fault:
        return f"`expected` breaks its own `schema` ({fault}). Mend one."
    return None


def _fault_of_expectation(expected: Any, schema: dict[str, Any]) -> str | None:
    """Find how an expected value breaks a JSON schema. It may name only some of the keys, so none is required."""
    lenient_schema = {key: value for key, value in schema.items() if key not in ("required", "minProperties")}
    return schema_fault(expected, lenient_schema or schema_of(expected))


def setting_problems(suite: "Suite") -> Iterator[str]:
    """Name each setting for a locale or a family that the suite lacks, and a suite that has only one locale."""
    settings = suite.settings
    reply_locales = {item.reply_locale for item in suite.items if item.reply_locale}
    locales = {*suite.locales, *reply_locales}
    for name, by_locale in (("system", settings.system), ("register", settings.formality)):
        for key in by_locale:
            if key != DEFAULT and not any(covers(key, locale) for locale in locales):
                yield f"{place_of(suite.path, [name, key])}: no locale of the suite. {suggest(key, suite.locales)}"
    families = {item.family for item in suite.items if item.family}
    for name, check in settings.checks.items():
        for family in set(check.families) - families:
            yield f"{place_of(suite.path, ['checks', name])}: no item is of {family}. {suggest(family, families)}"
    if len(suite.locales) == 1:
        yield f"The suite has {suite.reference} only, so there is nothing to compare. Add items in another locale."


def suite_warnings(suite: "Suite") -> Iterator[str]:
    """Warn of locales that are not treated alike, of a register that cannot be checked, and of too few cases."""
    for place, item in suite.placed:
        control = suite.controls[item.step]
        for field in ("expected", "tool", "label"):
            if getattr(item, field) != getattr(control, field):
                yield f"{place}: `{field}` differs from the control's, so the two may not test the same thing."
    unprompted = [locale for locale in suite.locales if not for_locale(suite.settings.system, locale)]
    if 0 < len(unprompted) < len(suite.locales):
        yield f"No system prompt for {', '.join(unprompted)}, though other locales have one."
    unchecked = [key for key in suite.settings.formality if key != DEFAULT and not has_register(language_of(key))]
    if unchecked:
        yield f"Register is not checked in {', '.join(unchecked)}, only in {', '.join(register_languages())}."
    size_warning = _too_small_for_cases(suite) if suite.policy.rule == "cases" else _too_small_for_interval(suite)
    if size_warning:
        yield size_warning


def _too_small_for_cases(suite: "Suite") -> str | None:
    """Warn of the locale with the fewest cases, if it has too few for a pass under the rule `cases` to say much."""
    case_counts = _case_counts(suite).get("reply")  # the one check that applies to every case
    if not case_counts:
        return None
    locale = _smallest_locale(case_counts)
    if case_counts[locale] < suite.policy.min_cases:
        return f"{locale} has only {case_counts[locale]} cases, so a pass says little. Aim for 20 or more."
    return None


def _too_small_for_interval(suite: "Suite") -> str | None:
    """Warn of the first gated dimension that has too few cases to pass the rule `interval`, even if none fails."""
    policy = suite.policy
    for dimension, case_counts in _case_counts(suite).items():
        limits = policy.of(dimension)
        if not limits.gated:
            continue
        needed = max(policy.min_cases, _agreeing_cases_needed(limits.max_gap or 0, policy.seed))
        locale = _smallest_locale(case_counts)
        if case_counts[locale] < needed:
            return (
                f"The suite is too small for the rule `interval`: `{dimension}` needs about {needed:,} cases to pass, "
                f"and {locale} has {case_counts[locale]}. Add cases, or set the policy's `rule` to `cases`."
            )
    return None


def _case_counts(suite: "Suite") -> dict[str, Counter[str]]:
    """Count the cases that each dimension is sure to have, by dimension and then by locale, without the reference."""
    cases: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for item in suite.items:
        if item.locale != suite.reference:
            for dimension in item.usual_dimensions:
                cases[dimension].add((item.locale, item.case_id))
    return {dimension: Counter(locale for locale, _ in cases[dimension]) for dimension in cases}


def _smallest_locale(case_counts: Counter[str]) -> str:
    """Name the locale with the fewest cases. Of several with as few, name the first in the alphabet."""
    return min(sorted(case_counts), key=lambda locale: case_counts[locale])


def _agreeing_cases_needed(limit: float, seed: int) -> int:
    """Estimate how many cases, all scored just as their controls are, bring a gap's interval within a limit."""
    no_differences = np.zeros(0)
    return cases_to_settle(no_differences, limit, seed) or MOST_CASES
