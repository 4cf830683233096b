"""Agreement with people, against scipy and against slow versions written from the papers' definitions."""

import csv
from itertools import combinations, product
from statistics import fmean

import numpy as np
import pytest
from scipy import stats

import babelgap
from babelgap.languages import parse_pair
from babelgap.records import Segment
from babelgap.scorers.human_scores import HumanScores
from tests.public_data import DATA, lines, needs_data, rows

WMT24 = DATA / "wmt24" / "txt"
ESA = DATA / "wmt24" / "humeval" / "esa_generalMT2024_wave2.csv"


def held_against(write, human, **metrics):
    """Each table of scores has a row for each system."""
    systems, size = [f"s{n}" for n in range(len(human))], len(human[0])

    def table(name, scores):
        cells = (f"{s},{id},{v}" for s, own in zip(systems, scores, strict=True) for id, v in enumerate(own, 1))
        return write(f"{name}.csv", ["system,id,score", *cells])

    files = [write(f"{name}.txt", ["Text."] * size) for name in systems]
    return babelgap.agreement(
        files,
        source=write("src.txt", [f"Satz {n}." for n in range(size)]),
        pair="de-en",
        human=table("people", human),
        scores=[table(*each) for each in metrics.items()],
        lower_is_better=[name for name in metrics if name == "loss"],
    )


def exact_p(first, second):
    """The share of all ways of swapping the two systems' scores in which the first leads by as much."""
    gaps = first - second
    return fmean(np.dot(signs, gaps) >= gaps.sum() - 1e-9 for signs in product((1, -1), repeat=len(gaps)))


def accuracy_with_ties(metric, human, threshold):
    def side(gap, within):
        return 0 if abs(gap) <= within + 1e-9 else np.sign(gap)

    pairs = list(combinations(range(len(human)), 2))
    return fmean(
        fmean(side(m[a] - m[b], threshold) == side(h[a] - h[b], 0) for a, b in pairs)
        for m, h in zip(metric.T, human.T, strict=True)
    )


def test_every_measure_equals_its_definition(write):
    chance = np.random.default_rng(3)
    human = chance.integers(4, size=(5, 10)) + np.arange(5)[:, None] // 2
    metric = np.round(human + chance.normal(0, 0.8, human.shape), 1)
    gain, loss = held_against(write, human, gain=metric, loss=-metric)["metrics"]
    means, pairs = (metric.mean(axis=1), human.mean(axis=1)), list(combinations(range(5), 2))
    thresholds = sorted({0, *(round(abs(m[a] - m[b]), 1) for m in metric.T for a, b in pairs)})
    threshold = max(thresholds, key=lambda each: round(accuracy_with_ties(metric, human, each), 9))
    wanted = {
        "pairwise_accuracy": fmean(
            np.sign(means[0][a] - means[0][b]) == np.sign(means[1][a] - means[1][b]) for a, b in pairs
        ),
        "pearson": stats.pearsonr(*means).statistic,
        "kendall": stats.kendalltau(*means).statistic,
        "segment_pearson": stats.pearsonr(metric.ravel(), human.ravel()).statistic,
        "segment_kendall": stats.kendalltau(metric.ravel(), human.ravel()).statistic,
        "segment_accuracy": accuracy_with_ties(metric, human, threshold),
        "tie_threshold": threshold,
    }
    soft = fmean(1 - abs(exact_p(metric[a], metric[b]) - exact_p(human[a], human[b])) for a, b in pairs)
    for found in (gain, loss):
        assert {name: found[name] for name in wanted} == pytest.approx(wanted) and threshold > 0
        assert found["soft_pairwise_accuracy"] == pytest.approx(soft, abs=0.01)
        assert all(low <= found[name] <= high and low < high for name, (low, high) in found["ci"].items())


def test_the_intervals_of_few_segments_stay_within_what_a_measure_can_be(write):
    human = [[1, 9, 2], [5, 1, 8], [9, 5, 4]]
    metric = [[2, 3, 9], [9, 2, 7], [1, 9, 5]]
    (found,) = held_against(write, human, gain=metric)["metrics"]
    assert (found["ci"]["pairwise_accuracy"], found["ci"]["pearson"]) == ([0, 1], [-1, 1])


@pytest.mark.lengthy
def test_a_good_metric_beats_noise_but_not_its_twin_and_a_constant_has_no_correlation(write):
    chance = np.random.default_rng(0)
    human = chance.normal(np.arange(6)[:, None] / 4, 1, (6, 80))
    good, twin, noise = (human * signal + chance.normal(0, 0.5, human.shape) for signal in (1, 1, 0))
    report = held_against(write, human, good=good, twin=twin, noise=noise, flat=0 * human)
    p = {
        frozenset((r["a"], r["b"])): r["p_adjusted"] for r in report["comparisons"] if r["metric"] == "segment_accuracy"
    }
    assert p[frozenset(("good", "noise"))] < 0.05 < p[frozenset(("good", "twin"))]
    assert (report["metrics"][3]["pearson"], report["metrics"][3]["ci"]["pearson"]) == (None, None)


@needs_data
@pytest.mark.lengthy
def test_chrf_orders_75_of_wmt24s_105_pairs_as_its_raters_do(cli):
    given = ("--ref", WMT24 / "references/en-cs.refA.txt", "--docs", WMT24 / "documents/en-cs.docs", "--pair", "en-cs")
    done = cli(
        "agreement", *(WMT24 / "system-outputs/en-cs").iterdir(), *given, "--metrics", "chrf", "--human", ESA, "--json"
    )
    assert [done.json[key] for key in ("segments", "pairs", "resampled")] == [297, 105, "document"]
    assert done.json["metrics"][0]["pairwise_accuracy"] == pytest.approx(75 / 105)
    assert done.json["systems"][1]["name"] == "Unbabel-Tower70B" and "TSU-HITs" in done.stderr


@needs_data
def test_files_without_their_canary_are_aligned_by_their_documents_or_refused():
    human, pair = HumanScores(ESA), parse_pair("en-cs")
    documents = [line.split("\t")[1] for line in lines(WMT24 / "documents/en-cs.docs")]

    def scores(names, first="Text."):
        segments = [Segment(str(n), first, (), {"document": name} if name else {}) for n, name in enumerate(names, 1)]
        return human.of("GPT-4", "", pair, segments, [""] * len(names))

    assert scores(documents[1:]) == scores(documents)[1:] == scores([""] * len(documents), "CANARY GUID")[1:]
    with pytest.raises(babelgap.InputError, match="the canary"):
        scores([""] * len(documents[1:]))


@needs_data
@pytest.mark.parametrize("pair", ["en-de", "zh-en"])
def test_mqm_scores_equal_the_published_ones(pair):
    path = DATA / "mqm" / "ted" / pair.replace("-", "") / f"mqm_ted_{pair.replace('-', '')}.tsv"
    published, human = [line.split() for line in lines(path.with_suffix(".avg_seg_scores.tsv"))[1:]], HumanScores(path)
    marks = sorted(rows(path, delimiter="\t", quoting=csv.QUOTE_NONE), key=lambda row: int(row["seg_id"]))
    for system in human.systems:
        own = {
            r["seg_id"]: [r[s].replace("<v>", "").replace("</v>", "") for s in ("source", "target")]
            for r in marks
            if r["system"] == system
        }
        segments = [Segment(f"line {id}", source, ()) for id, (source, _) in own.items()]
        found = human.of(system, "", parse_pair(pair), segments, [text for _, text in own.values()])
        names = {system, {"ref": "ref-A", "refB": "ref-B"}.get(system)}
        assert found == pytest.approx(
            [float(score) for name, score, _ in published if name in names and score != "None"]
        )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (["system,id,score", "a,0,1", "b,0,2"], "count from 0"),
        (["system,id,score", "a,1,fine"], "line 2.*no number"),
        (["system,id,score", "x,1,1", "y,1,2"], "name each file for its system: x, y"),
        (["system,id,score", "a,1,1", "b,2,2"], "rated for every system"),
        (["who,what", "a,1"], "system, id and score"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(write, content, cause):
    files = [write(f"{name}.txt", ["One.", "Two."]) for name in "abr"]
    with pytest.raises(babelgap.InputError, match=cause):
        babelgap.agreement(files[:2], references=files[2:], pair="de-en", human=write("h.csv", content))


@pytest.mark.lengthy
def test_a_blind_sheet_comes_back_as_a_column_of_the_board(cli, write, tmp_path):
    wanted = [f"This is sentence number {n}." for n in range(12)]
    texts = {"Alpha": wanted, "Twin": wanted, "Omega": [f"=Number {n}." for n in range(12)], "en": wanted}
    for name, own in (texts | {"de": [f"Das ist Satz Nummer {n}." for n in range(12)]}).items():
        write(f"{name}.txt", own)
    models = [{"name": name, "engine": "recorded", "files": f"{name}.txt"} for name in ("Omega", "Alpha", "Twin")]
    config = {"pairs": "de-en", "corpora": {"files": {"de": "de.txt", "en": "en.txt"}}, "models": models}
    babelgap.run(write("c.yaml", config), out=tmp_path / "run")
    cli("ratings", "sheet", "run", "--out", "rating", "--segments", 10)
    sheet = rows(tmp_path / "rating" / "sheet.csv")
    assert len(sheet) == 20 and not any(name in str(sheet) for name in ("Alpha", "Omega", '"='))
    assert {"This" in row["translation"] for row in sheet[::2]} == {True, False}
    for name, bonus in (("one", 0), ("two", 10)):
        write(
            f"{name}.csv",
            ["ID;Score", *(f"{r['id']};{(80 if 'This' in r['translation'] else 20) + bonus},5" for r in sheet)],
        )
    cli("ratings", "import", "rating", "one.csv", "two.csv", "--out", "human.csv")
    assert "chrF" in cli("agreement", "run", "--human", "human.csv").stdout
    (board,) = babelgap.run(
        write("c.yaml", config | {"human": "human.csv", "combine": "chrf,ter"}), out=tmp_path / "run"
    )["boards"]
    ranks = [(r["name"], r["value"], r["cluster"], r["segments"]) for r in board["ranks"] if r["metric"] == "human"]
    assert ranks == [("Alpha", 85.5, 1, 10), ("Twin", 85.5, 1, 10), ("Omega", 25.5, 2, 10)]
    assert [each["pairwise_accuracy"] for each in board["agreement"]["metrics"]] == [1, 1, 1]
    assert board["combined"]["ranks"]["Omega"]["value"] == 3
    board = (tmp_path / "run" / "site" / "leaderboard.md").read_text()
    assert "agreement with people" in board and "Human rank" in board and "raw Human" not in board
