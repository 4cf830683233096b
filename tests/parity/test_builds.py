"""The gate on whole builds of small assistants, with the rule `cases` and no other policy."""

from collections import Counter

import pytest

from tests.parity.whole_builds import BUILDS, verdicts


def decisions(name, work):
    return Counter(
        ("good" if is_good else "broken", report["decision"]) for is_good, _, report in verdicts(BUILDS / name, work)
    )


@pytest.mark.slow
def test_of_the_builds_that_the_checks_were_mended_on_no_broken_one_passes_and_no_good_one_fails(tmp_path):
    counts = decisions("development", tmp_path)
    assert (counts["broken", "pass"], counts["good", "fail"], counts.total()) == (0, 0, 120)


@pytest.mark.slow
def test_the_held_out_builds_fare_no_worse_than_the_manual_says(tmp_path):
    """The aim is that no broken build passes. Five do, as docs/measurements.md reports."""
    counts = decisions("held-out", tmp_path)
    assert counts["broken", "pass"] <= 5
    assert counts["good", "fail"] <= 1
    assert counts["good", "pass"] >= 26
