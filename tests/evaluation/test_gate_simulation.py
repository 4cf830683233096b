"""How often the gate is wrong, on test sets drawn from WMT24's English-Czech outputs. The margin is 1 chrF."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from babelgap.evaluation.gate.candidates import Candidate
from babelgap.evaluation.gate.margins import margin_checks
from babelgap.evaluation.gate.settings import GateSettings
from babelgap.evaluation.paired_systems import PairedSystems
from babelgap.languages import parse_pair
from babelgap.records import Output, Results, Segment
from tests.metrics.measured import scale, statistics
from tests.public_data import needs_data, wmt24, wmt24_documents

pytestmark = needs_data
GATE = GateSettings(baseline="old", margin={"chrf": 1})
WORSE_BY = 3


@cache
def chrf_rows(system):
    references = [(text,) for text in wmt24("references", "en-cs.refA")]
    return statistics(
        "chrf", wmt24("system-outputs", f"en-cs/{system}") if system else [""] * len(references), references
    )


def share_for_a_drop(good, bad):
    """The share of the segments to take from `bad`, so that the whole population is exactly WORSE_BY worse."""
    shares = np.linspace(0, 1, 10_001)[:, None]
    scores = scale("chrf").score((1 - shares) * good.sum(axis=0) + shares * bad.sum(axis=0))
    assert scores[0] - scores[-1] > WORSE_BY
    return shares[np.argmax(scores[0] - scores >= WORSE_BY), 0]


@cache
def places_by_document():
    names = np.array(wmt24_documents())
    return [np.flatnonzero(names == name) for name in np.unique(names)]


def draw(size, by_document, chance):
    """The places of a test set's segments, and the number of each one's document, or else its own."""
    documents = places_by_document()
    if not by_document:
        return chance.integers(sum(map(len, documents)), size=size), np.arange(size)
    places, units = [], []
    while len(places) < size:
        document = documents[chance.integers(len(documents))]
        units += [len(places)] * len(document)
        places += list(document)
    return np.array(places[:size]), np.array(units[:size])


def builds(kind, places, units, chance):
    """The statistics of a new build and of its baseline."""
    good, rival = chrf_rows("Claude-3.5"), chrf_rows("ONLINE-W")
    by_unit = chance.random(units.max() + 1)[units, None]
    if kind == "equal":  # each document's two translations are dealt out by a coin
        return np.where(by_unit < 0.5, good[places], rival[places]), np.where(
            by_unit < 0.5, rival[places], good[places]
        )
    if kind == "weaker":  # a weaker system has translated most documents
        bad = chrf_rows("Llama3-70B")
        return np.where(by_unit < share_for_a_drop(good, bad), bad[places], good[places]), good[places]
    blank = chrf_rows(None)  # the hardest to see: one segment in twenty is blank, and the rest are unchanged
    return np.where(chance.random((len(places), 1)) < share_for_a_drop(good, blank), blank[places], good[places]), good[
        places
    ]


def decision(new, old, units, by_document):
    chrf, pair = scale("chrf"), parse_pair("en-cs")
    segments = [
        Segment(str(n), None, (), {"document": str(unit)} if by_document else {}) for n, unit in enumerate(units)
    ]
    outputs = [Output(segment.id, "", "", ()) for segment in segments]
    rows = {"new": new, "old": old}
    candidates = [Candidate(name, "", pair, segments, outputs, {chrf: Results(own)}) for name, own in rows.items()]
    paired = PairedSystems(
        segments, {name: {chrf: own} for name, own in rows.items()}, dict.fromkeys(rows, outputs), seed=1
    )
    (check,) = margin_checks(*candidates, paired, GATE)
    return check["decision"]


def shares(kind, size, by_document, trials):
    chance, decisions = np.random.default_rng(size), Counter()
    for _ in range(trials):
        places, units = draw(size, by_document, chance)
        decisions[decision(*builds(kind, places, units, chance), units, by_document)] += 1
    return {name: decisions[name] / trials for name in ("pass", "review", "fail")}


@pytest.mark.parametrize("by_document", [False, True], ids=["segments", "documents"])
@pytest.mark.parametrize(("size", "trials"), [(5, 1000), (20, 1000), (200, 400), (2000, 400)])
@pytest.mark.slow
def test_a_worse_build_seldom_passes_and_an_equal_one_seldom_fails(size, trials, by_document, record_property):
    found = {kind: shares(kind, size, by_document, trials) for kind in ("weaker", "blanks", "equal")}
    record_property("shares", found)
    assert max(found["weaker"]["pass"], found["blanks"]["pass"], found["equal"]["fail"]) <= 0.05
    assert size < 2000 or found["equal"]["pass"] >= 0.9
