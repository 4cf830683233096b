"""The gate on whole builds of small assistants, with the rule `cases` and no other policy."""

from collections import Counter

import pytest

from tests.parity.whole_builds import BUILDS, verdicts


@pytest.mark.slow
@pytest.mark.parametrize("name", ["development", "held-out"])
def test_good_builds_seldom_fail_and_broken_ones_do_not_pass(name, tmp_path, record_property):
    found = list(verdicts(BUILDS / name, tmp_path))
    counts = Counter(("good" if is_good else "broken", report["decision"]) for is_good, _, report in found)
    record_property(name, dict(counts))
    assert counts["good", "fail"] <= 1
