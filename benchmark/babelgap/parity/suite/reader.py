"""A suite: its settings, items and policy, checked together before any model is called."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from babelgap.errors import InputError
from babelgap.files.lines import STANDARD_INPUT, reading_as
from babelgap.files.locations import CONFIGS, user_path
from babelgap.files.settings import find_bundled, read_yaml, validate
from babelgap.files.tables import TABLE_SUFFIXES, suffix_of
from babelgap.parity.gate.policy import Policy, read_policy
from babelgap.parity.suite.item_files import read_items
from babelgap.parity.suite.items import LABELS, SuiteItem
from babelgap.parity.suite.locales import covers, find_locale
from babelgap.parity.suite.problems import item_problems, setting_problems, suite_warnings
from babelgap.parity.suite.settings import SuiteSettings, Tool
from babelgap.parity_results import LocaleCoverage

_MOST_PROBLEMS_SHOWN = 50


@dataclass(frozen=True)
class Suite:
    """The cases that are asked in each locale, with the settings of their checks and the policy of their gate."""

    name: str
    path: Path | None  # of the YAML file. A suite that is only a file of items has none
    settings: SuiteSettings
    reference: str  # the locale that the others are held against
    locales: tuple[str, ...]  # the reference comes first
    policy: Policy
    placed: Sequence[tuple[str, SuiteItem]]  # each item after the file and line that it is from

    @cached_property
    def items(self) -> list[SuiteItem]:
        return [item for _, item in self.placed]

    @cached_property
    def controls(self) -> dict[tuple[str, int], SuiteItem]:
        """Give the items of the reference locale, by their case and turn."""
        return {item.step: item for item in self.items if item.locale == self.reference}

    @cached_property
    def cases(self) -> list[SuiteItem]:
        """Give one item for each case in each locale: its first turn."""
        return [item for item in self.items if item.turn == 1]

    @property
    def base(self) -> Path:
        """Give the folder that the paths in the suite's settings start from."""
        return self.path.parent if self.path else Path()

    def tools_for(self, item: SuiteItem) -> list[Tool]:
        """Give the tools that are offered with an item: those for every case, and those for its family."""
        return [tool for tool in self.settings.tools if not tool.families or item.family in tool.families]

    def coverage(self) -> list[LocaleCoverage]:
        """Give, for each locale, how many cases of each kind it has and which it lacks."""
        return [self._coverage_of(locale) for locale in self.locales]

    def _coverage_of(self, locale: str) -> LocaleCoverage:
        """Count a locale's cases by origin and by label, and name the cases that only the reference has."""
        first_turns = [item for item in self.cases if item.locale == locale]
        case_ids = {item.case_id for item in first_turns}
        origins = Counter(item.origin for item in first_turns)
        # A conversation counts once under each label that any of its turns has.
        labelled_cases = {(item.case_id, item.label) for item in self.items if item.locale == locale}
        labels: Counter[str] = Counter(label for _, label in labelled_cases)
        return LocaleCoverage(
            locale=locale,
            cases=len(first_turns),
            native=origins["native"],
            translated=origins["translated"],
            labels={label: labels[label] for label in LABELS},
            missing_cases=[case_id for case_id, turn in self.controls if turn == 1 and case_id not in case_ids],
            missing_labels=[label for label in LABELS if not labels[label]],
        )

    def warnings(self) -> Iterator[str]:
        """Name what does not keep the suite from running, but makes its result say less than it seems to."""
        return suite_warnings(self)


def read_suite(
    name: str, reference: str | None, policy_file: Path | None, encoding: str | None, rule: str | None = None
) -> Suite:
    """Read and check a suite from a YAML file, a bundled name, a folder with a suite.yaml, or a file of items alone.

    The other arguments are a user's options, which take the place of what the suite says.
    """
    path = _find_settings_file(name)
    if path is None:
        settings = SuiteSettings(items=(name,))
        item_files = [user_path(name)]
    else:
        settings = validate(SuiteSettings, read_yaml(path), path)
        item_files = [path.parent / user_path(file) for file in settings.items]
    policy = read_policy(policy_file) if policy_file else _declared_policy(settings, path)
    if rule:
        policy = validate(Policy, policy.model_dump() | {"rule": rule}, None)

    problems: list[str] = []
    placed = []
    with reading_as(encoding or settings.encoding):
        for file in item_files:
            placed += read_items(file, problems)
    if not placed:
        raise _error_of(problems or [f"{item_files[0]} holds no items. Write one JSON object a line."])

    locales = list(dict.fromkeys(settings.locales or [item.locale for _, item in placed]))
    named_reference = reference or _declared_reference(settings, policy)
    if named_reference is None:
        problems.append("No reference locale is declared. Set `reference` in the suite, or give --reference.")
        raise _error_of(problems)
    reference = find_locale(str(named_reference), locales, "The reference")
    other_locales = [locale for locale in locales if locale != reference]
    suite = Suite(
        name=settings.name or user_path(name).name.partition(".")[0],
        path=path,
        settings=settings,
        reference=reference,
        locales=(reference, *other_locales),
        policy=policy.changed(reference=reference),
        placed=placed,
    )

    every_line_was_read = not problems
    problems += item_problems(suite, every_line_was_read)
    problems += setting_problems(suite)
    if problems:
        raise _error_of(problems)
    return suite


def _find_settings_file(name: str) -> Path | None:
    """Find the YAML file of the suite that a user names. Give None if they name a file of items alone."""
    path = user_path(name)
    if path == STANDARD_INPUT or suffix_of(path) in TABLE_SUFFIXES:
        return None
    file_or_name = str(path / "suite.yaml") if path.is_dir() else name
    return find_bundled(file_or_name, CONFIGS / "parity", "suite")


def _declared_policy(settings: SuiteSettings, path: Path | None) -> Policy:
    """Give the policy that the suite's file at `path` holds or points to. With neither, it is the default policy."""
    if isinstance(settings.policy, str) and path:
        return read_policy(path.parent / user_path(settings.policy))
    return validate(Policy, settings.policy or {}, path, ["policy"])


def _declared_reference(settings: SuiteSettings, policy: Policy) -> str | None:
    """Give the reference locale that the suite names, or else its policy. Refuse two that disagree."""
    if settings.reference and policy.reference and not covers(policy.reference, settings.reference):
        raise InputError(f"The suite's reference is {settings.reference}, the policy's {policy.reference}. Keep one.")
    return settings.reference or policy.reference


def _error_of(problems: Sequence[str]) -> InputError:
    """Make the one error that lists a suite's problems, a line each."""
    lines = []
    if len(problems) > 1:
        lines.append(f"The suite has {len(problems)} problems:")
    lines += problems[:_MOST_PROBLEMS_SHOWN]
    if len(problems) > _MOST_PROBLEMS_SHOWN:
        lines.append(f"And {len(problems) - _MOST_PROBLEMS_SHOWN} more.")
    return InputError("\n".join(lines))
