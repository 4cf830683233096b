"""A suite: its settings, items and policy, checked together before any model is called."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from babelgap.errors import InputError, suggest
from babelgap.files.lines import STANDARD_INPUT, reading_as
from babelgap.files.locations import CONFIGS, user_path
from babelgap.files.settings import find_bundled, place_of, read_yaml, validate
from babelgap.files.tables import TABLE_SUFFIXES, suffix_of
from babelgap.parity.checks.register import has_register, register_languages
from babelgap.parity.checks.structure import schema_fault, schema_of
from babelgap.parity.gate.policy import Policy, read_policy
from babelgap.parity.suite.items import LABELS, Item, read_items
from babelgap.parity.suite.locales import DEFAULT, covers, find_locale, for_locale, language_of
from babelgap.parity.suite.settings import SuiteSettings, Tool
from babelgap.parity_results import Coverage
from babelgap.stats.gaps import MOST_CASES, cases_to_settle

_MOST_SHOWN = 50


@dataclass(frozen=True)
class Suite:
    name: str
    path: Path | None  # of the YAML file
    settings: SuiteSettings
    reference: str
    locales: tuple[str, ...]
    policy: Policy
    placed: Sequence[tuple[str, Item]]

    @cached_property
    def items(self) -> list[Item]:
        return [item for _, item in self.placed]

    @cached_property
    def controls(self) -> dict[tuple[str, int], Item]:
        return {item.step: item for item in self.items if item.locale == self.reference}

    @cached_property
    def cases(self) -> list[Item]:
        """Each by its first turn."""
        return [item for item in self.items if item.turn == 1]

    @property
    def base(self) -> Path:
        return self.path.parent if self.path else Path()

    def tools_for(self, item: Item) -> list[Tool]:
        return [tool for tool in self.settings.tools if not tool.families or item.family in tool.families]

    def coverage(self) -> list[Coverage]:
        found = []
        for locale in self.locales:
            items = [item for item in self.cases if item.locale == locale]
            labelled = {(item.case_id, item.label) for item in self.items if item.locale == locale}
            labels, origins = Counter[str](label for _, label in labelled), Counter(item.origin for item in items)
            cases = {item.case_id for item in items}
            found.append(
                Coverage(
                    locale=locale,
                    cases=len(items),
                    native=origins["native"],
                    translated=origins["translated"],
                    labels={label: labels[label] for label in LABELS},
                    missing_cases=[case for case, turn in self.controls if turn == 1 and case not in cases],
                    missing_labels=[label for label in LABELS if not labels[label]],
                )
            )
        return found

    def warnings(self) -> Iterator[str]:
        for place, item in self.placed:
            control = self.controls[item.step]
            for field in ("expected", "tool", "label"):
                if getattr(item, field) != getattr(control, field):
                    yield f"{place}: `{field}` differs from the control's, so the two may not test the same thing."
        prompted = [locale for locale in self.locales if for_locale(self.settings.system, locale)]
        if prompted and (bare := [locale for locale in self.locales if locale not in prompted]):
            yield f"No system prompt for {', '.join(bare)}, though other locales have one."
        named = [key for key in self.settings.formality if key != DEFAULT and not has_register(language_of(key))]
        if named:
            yield f"Register is not checked in {', '.join(named)}, only in {', '.join(register_languages())}."
        yield from self._too_small()

    def _too_small(self) -> Iterator[str]:
        policy, cases = self.policy, defaultdict[tuple[str, str], set[str]](set)
        for item in (item for item in self.items if item.locale != self.reference):
            for name in item.usual_dimensions:
                cases[item.locale, name].add(item.case_id)
        for name in dict.fromkeys(name for _, name in cases):
            limits = policy.of(name)
            size, locale = min((len(own), locale) for (locale, other), own in cases.items() if other == name)
            if policy.rule == "cases":
                if name == "reply" and size < policy.min_cases:
                    yield f"{locale} has only {size} cases, so a pass says little. Aim for 20 or more."
            elif limits.gated and size < (
                needed := max(policy.min_cases, _agreeing_cases(limits.max_gap or 0, policy.seed))
            ):
                yield (
                    f"The suite is too small for the rule `interval`: `{name}` needs about {needed:,} cases to pass, "
                    f"and {locale} has {size}. Add cases, or set the policy's `rule` to `cases`."
                )
                return


def _agreeing_cases(limit: float, seed: int) -> int:
    return cases_to_settle(np.zeros(0), limit, seed) or MOST_CASES


def read_suite(
    name: str, reference: str | None, policy_file: Path | None, encoding: str | None, rule: str | None = None
) -> Suite:
    """From a YAML file, a bundled name, a folder with a suite.yaml, or a file of items alone."""
    given = user_path(name)
    if given == STANDARD_INPUT or suffix_of(given) in TABLE_SUFFIXES:
        path, settings, files = None, SuiteSettings(items=(name,)), [given]
    else:
        path = find_bundled(str(given / "suite.yaml") if given.is_dir() else name, CONFIGS / "parity", "suite")
        settings = validate(SuiteSettings, read_yaml(path), path)
        files = [path.parent / user_path(file) for file in settings.items]
    policy = read_policy(policy_file) if policy_file else _declared_policy(settings, path)
    policy = validate(Policy, policy.model_dump() | {"rule": rule}, None) if rule else policy
    problems: list[str] = []
    with reading_as(encoding or settings.encoding):
        placed = [each for file in files for each in read_items(file, problems)]
    if not placed:
        _refuse(problems or [f"{files[0]} holds no items. Write one JSON object a line."])
    locales = list(dict.fromkeys(settings.locales or [item.locale for _, item in placed]))
    if not reference and settings.reference and policy.reference and not covers(policy.reference, settings.reference):
        raise InputError(f"The suite's reference is {settings.reference}, the policy's {policy.reference}. Keep one.")
    wanted = reference or settings.reference or policy.reference
    if wanted is None:
        _refuse([*problems, "No reference locale is declared. Set `reference` in the suite, or give --reference."])
    reference = find_locale(str(wanted), locales, "The reference")
    suite = Suite(
        settings.name or given.name.partition(".")[0],
        path,
        settings,
        reference,
        (reference, *(locale for locale in locales if locale != reference)),
        policy.changed(reference=reference),
        placed,
    )
    _refuse([*problems, *_item_problems(suite, whole=not problems), *_setting_problems(suite)])
    return suite


def _declared_policy(settings: SuiteSettings, path: Path | None) -> Policy:
    if isinstance(settings.policy, str) and path:
        return read_policy(path.parent / user_path(settings.policy))
    return validate(Policy, settings.policy or {}, path, ["policy"])


def _item_problems(suite: Suite, whole: bool) -> Iterator[str]:
    seen: dict[object, str] = {}
    turns = Counter((item.case_id, item.locale) for item in suite.items)
    for place, item in suite.placed:
        key, offered = (item.step, item.locale), {tool.name: tool for tool in suite.tools_for(item)}
        if key in seen:
            yield f"{place}: {item.case_id} in {item.locale} is a duplicate of {seen[key]}. Remove or rename one."
        seen.setdefault(key, place)
        if item.locale not in suite.locales:
            yield f"{place}: {item.locale} is not a supported locale. {suggest(item.locale, suite.locales)}"
        if (item.case_id, 1) not in suite.controls:
            unless = "" if whole else ", unless it is on a line that could not be read"
            yield f"{place}: {item.case_id} has no control in {suite.reference}{unless}. Add one."
        elif item.step not in suite.controls or (
            turns[item.case_id, item.locale] == item.turn and (item.case_id, item.turn + 1) in suite.controls
        ):
            yield f"{place}: {item.case_id} has another number of turns than its control. Give both the same."
        elif (item.kind is None) != (suite.controls[item.step].kind is None):
            yield f"{place}: of this item and its control, only one has an expected answer. Give it to both."
        if item.tool and suite.settings.tools and item.tool.name not in offered:
            yield f"{place}: the tool {item.tool.name} is not offered here. {suggest(item.tool.name, offered)}"
        tool = offered.get(item.tool.name) if item.tool else None
        if item.tool and tool and (fault := _misfit(item.tool.arguments or {}, tool.parameters)):
            yield f"{place}: the expected arguments break the tool's own schema ({fault}). Mend one."
        if item.json_schema and item.expected and (fault := _misfit(item.expected, item.json_schema)):
            yield f"{place}: `expected` breaks its own `schema` ({fault}). Mend one."


def _misfit(expected: Any, schema: dict[str, Any]) -> str | None:
    """An expectation may name only some of the keys."""
    partial = {key: value for key, value in schema.items() if key not in ("required", "minProperties")}
    return schema_fault(expected, partial or schema_of(expected))


def _setting_problems(suite: Suite) -> Iterator[str]:
    settings = suite.settings
    answered = {*suite.locales, *(item.reply_locale for item in suite.items if item.reply_locale)}
    for name, by_locale in (("system", settings.system), ("register", settings.formality)):
        for key in by_locale:
            if key != DEFAULT and not any(covers(key, locale) for locale in answered):
                yield f"{place_of(suite.path, [name, key])}: no locale of the suite. {suggest(key, suite.locales)}"
    families = {item.family for item in suite.items if item.family}
    for name, check in settings.checks.items():
        for family in set(check.families) - families:
            yield f"{place_of(suite.path, ['checks', name])}: no item is of {family}. {suggest(family, families)}"
    if len(suite.locales) < 2:
        yield f"The suite has {suite.reference} only, so there is nothing to compare. Add items in another locale."


def _refuse(problems: Sequence[str]) -> None:
    more = [f"And {len(problems) - _MOST_SHOWN} more."] if len(problems) > _MOST_SHOWN else []
    if problems:
        heading = [f"The suite has {len(problems)} problems:"] if len(problems) > 1 else []
        raise InputError("\n".join([*heading, *problems[:_MOST_SHOWN], *more]))
