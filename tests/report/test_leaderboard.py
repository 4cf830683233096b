import json
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import sacrebleu
from scipy import stats

import babelgap
from babelgap import InputError
from babelgap.languages import parse_pair
from babelgap.report.board.analyses.families import family_gap, family_gap_margin
from babelgap.report.board.analyses.points import Point
from babelgap.report.board.charts import heatmap
from babelgap.stats.scales import Scale
from tests.fake_endpoint import completion, serving
from tests.public_data import lines
from tests.report.conftest import HOSTILE, SENTENCES, SIZES


def analysis(run, name):
    data = json.loads((run / "site" / "data.js").read_text().partition("=")[2].rstrip(";\n"))
    return {
        table["title"]: {
            row[0]: [[float(n) for n in re.findall(r"-?\d+\.?\d*", cell)] for cell in row[1:]] for row in table["rows"]
        }
        for table in data["analyses"][name]
    }


@pytest.fixture(scope="module")
def scores(run):
    """sacrebleu's chrF on the input files, with the one preamble taken out."""
    corpus, found = pd.read_csv(run.parent / "corpus.tsv", sep="\t"), []
    for place, model in enumerate(SIZES):
        for pair in ("de-en", "fi-en", "en-ar"):
            corpus["mt"] = [text.removeprefix("Translation: ") for text in lines(run.parent / f"{place}.{pair}.txt")]
            for domain, own in [("all", corpus), *corpus.groupby("domain")]:
                found.append((model, pair, domain, sacrebleu.corpus_chrf(list(own["mt"]), [list(own[pair[3:]])]).score))
    return pd.DataFrame(found, columns=["model", "pair", "domain", "chrf"])


def summary(values):
    return pytest.approx([values.mean(), values.std(), len(values)], abs=0.0051)


def test_the_family_tables_agree_with_pandas_and_one_pair_of_languages_has_no_interval(run, scores):
    tables, small = analysis(run, "family chrf cleaned"), scores.query("domain == 'all' and model in ['tiny', 'seven']")
    assert list(tables["All directions"]) == ["small (up to 7B)", "medium", "large (over 30B)", "unknown size"]
    for title, others in (("All directions", ["fi-en", "en-ar"]), ("Into English only", ["fi-en"])):
        intra, cross = (small[small["pair"].isin(pairs)]["chrf"] for pairs in (["de-en"], others))
        gap = [intra.mean() - cross.mean()]
        assert tables[title]["small (up to 7B)"] == [summary(intra), summary(cross), pytest.approx(gap, abs=0.0051)]


def test_the_family_gap_covers_the_truth_though_cells_share_their_languages_and_models():
    pairs = [parse_pair(f"{code}-en") for code in ("de", "nl", "sv", "fi", "tr", "zh", "ru", "ja")]
    chance, covered, by_cells = np.random.default_rng(0), [], []
    for _ in range(300):
        of_pairs, of_models = chance.normal(0, 8, len(pairs)), chance.normal(0, 5, 4)
        points = [
            Point(str(model), "", pair, "", level + skill + chance.normal(), 100)
            for pair, level in zip(pairs, of_pairs, strict=True)
            for model, skill in enumerate(of_models)
        ]
        covered.append(abs(family_gap(points)) <= family_gap_margin(points))
        values = [point.value for point in points]
        by_cells.append(stats.ttest_ind(values[:12], values[12:], equal_var=False).pvalue > 0.05)
    assert np.mean(by_cells) < 0.8 and np.mean(covered) >= 0.95


def test_a_sentence_that_every_model_is_flagged_for_counts_once(run):
    data = json.loads((run / "site" / "data.js").read_text().partition("=")[2].rstrip(";\n"))
    table = next(table for table in data["bias"] if table["title"] == "Flags by direction")
    checked, rate = next(row[1:3] for row in table["rows"] if row[0] == "corpus de-en")
    assert int(checked) > 4 * SENTENCES
    one_sentence = stats.binomtest(1, SENTENCES).proportion_ci(method="wilson")
    assert float(re.search(r", ([\d.]+)\]", rate)[1]) >= 100 * one_sentence.high - 0.05


def test_the_domain_tables_agree_with_pandas(run, scores):
    tables = analysis(run, "domain chrf cleaned")
    own = scores.query("pair == 'fi-en' and domain != 'all'")
    assert list(tables) == ["Within one direction", "By model, de-en", "By model, fi-en", "By model, en-ar"]
    assert tables["Within one direction"]["fi-en"] == [summary(part["chrf"]) for _, part in own.groupby("domain")]
    assert tables["By model, fi-en"]["mid"] == [
        pytest.approx([n], abs=0.0051) for n in own.query("model == 'mid'")["chrf"]
    ]


@pytest.mark.lengthy
def test_the_same_runs_give_the_same_bytes_and_load_no_model(run, tmp_path):
    code = f"import babelgap, sys; babelgap.leaderboard([{str(run)!r}], out='again'); assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    first, second = (
        {p.relative_to(top): p.read_bytes() for p in top.rglob("*.*")} for top in (run / "site", tmp_path / "again")
    )
    assert first == second
    assert {"heatmap-ter.svg", "family-chrf.svg", "domain-chrf.svg", "bias-by-model.svg"} <= {
        path.name for path in first
    }


@pytest.mark.lengthy
def test_names_stay_text_in_every_format_and_segments_can_be_left_out(run, cli, tmp_path):
    cli("leaderboard", run, "--out", "site")
    cli("leaderboard", run, "--out", "site", "--no-segments", "--title", "Mine")
    files = {path.name: path.read_text() for path in (tmp_path / "site").rglob("*.*") if path.suffix != ".pdf"}
    assert not [name for name, text in files.items() if "walks to the" in text]
    assert {name for name, text in files.items() if HOSTILE in text} == {"leaderboard.csv", "leaderboard.json"}
    assert r"\textbackslash{}input\{x\} 5\% \$a\$" in files["leaderboard.tex"]


@pytest.fixture
def other_run(run, write, tmp_path):
    def make(name="extra", file=0, limit=None, **more):
        models = [{"name": name, "engine": "recorded", "files": f"{run.parent}/{file}.{{pair}}.txt"}]
        corpora = [{"table": run.parent / "corpus.tsv", "limit": limit}]
        babelgap.run(
            write("c.yaml", {"pairs": "de-en", "corpora": corpora, "models": models, "metrics": "chrf,bleu"} | more),
            out=tmp_path / name,
        )
        return tmp_path / name

    return make


@pytest.mark.lengthy
def test_models_of_several_runs_are_ranked_together(run, other_run, tmp_path):
    babelgap.leaderboard([run, other_run()], out=tmp_path / "site")
    ranks = json.loads((tmp_path / "site" / "leaderboard.json").read_text())["boards"][0]["ranks"]
    assert {rank["name"] for rank in ranks if rank["rank"] == 5} == {"tiny", "extra"}


@pytest.mark.lengthy
def test_runs_that_differ_are_not_merged(run, other_run, tmp_path):
    for runs, cause in (
        ([run, other_run("a", limit=10)], "differ in the segments of corpus de-en"),
        ([run, other_run("tiny", file=1)], "different results for tiny"),
        ([other_run("b"), other_run("c", scoring={"tokenize": "char"})], "tok:13a against tok:char"),
    ):
        with pytest.raises(InputError, match=cause):
            babelgap.leaderboard(runs, out=tmp_path / "site")


def merged(tmp_path, *runs):
    babelgap.leaderboard(runs, out=tmp_path / "site")
    return (tmp_path / "site" / "leaderboard.md").read_text()


@pytest.mark.lengthy
def test_one_name_for_two_recorded_systems_is_refused_across_directions(other_run, tmp_path):
    first = other_run("mine").rename(tmp_path / "first")
    same = other_run("mine", pairs="fi-en").rename(tmp_path / "same")
    assert "| mine | 1 | 0% | – | 2 of 2 |" in merged(tmp_path, first, same)
    with pytest.raises(InputError, match="give the name mine to two systems"):
        merged(tmp_path, first, other_run("mine", file=1, pairs="fi-en"))


@pytest.mark.lengthy
def test_a_model_that_a_later_run_finished_is_not_incomplete(run, write, tmp_path):
    with serving(lambda _: (500, {})) as server:
        model = {"model": "m", "base_url": server.url, "retries": 0, "trial": False}
        path = write("c.yaml", {"pairs": "de-en", "corpora": [{"table": run.parent / "corpus.tsv"}], "models": [model]})
        assert babelgap.run(path, out=tmp_path / "a")["failures"]
        server.answer = lambda _: completion("She walks to the house.")
        babelgap.run(path, out=tmp_path / "b")
    assert "Incomplete" in merged(tmp_path, tmp_path / "a")
    assert "Incomplete" not in merged(tmp_path, tmp_path / "a", tmp_path / "b") + merged(
        tmp_path, tmp_path / "b", tmp_path / "a"
    )


@pytest.mark.lengthy
def test_a_model_without_the_ranking_metric_is_not_ranked_last(run, other_run, tmp_path):
    assert "| best | – | – | – | 0 of 3 |" in merged(tmp_path, run, other_run("best", file=4, metrics="bleu"))


def test_the_score_shown_is_the_one_that_was_ranked(write, tmp_path):
    references = [f"The old house number {n} stands by the river." for n in range(12)]
    write("de.txt", [f"Das alte Haus Nummer {n} steht am Fluss." for n in range(12)])
    write("en.txt", references)
    write("a.txt", texts := [*references[:8], *["Something else entirely."] * 4])
    write(
        "b.txt",
        [text.replace("old", "new") for text in references[:8]] + ["I'm sorry, but I can't translate that."] * 4,
    )
    models = [{"name": name, "engine": "recorded", "files": f"{name}.txt"} for name in "ab"]
    config = {"pairs": "de-en", "corpora": [{"files": {"de": "de.txt", "en": "en.txt"}}], "models": models}
    report = babelgap.run(write("c.yaml", config | {"metrics": "chrf", "exclude_refusals": True}), out=tmp_path / "r")
    assert report["cells"][0]["scores"]["chrf"]["value"] == pytest.approx(
        sacrebleu.corpus_chrf(texts, [references]).score
    )
    assert "| a | 1 | 1 | 8 | 100.00 [100.00, 100.00] |" in merged(tmp_path, tmp_path / "r")


@pytest.mark.parametrize("directions", [["de-en"], ["de-en", "fi-en"]])
def test_a_heatmap_has_squares_and_whole_names(directions):
    models = ["a-very-long-model-name-" * 3 + end for end in ("one", "two")]
    values = {(model, each): n for n, model in enumerate(models) for each in directions}
    (axes,) = heatmap(values, models, directions, Scale("m", "M")).axes
    assert axes.collections[0].get_coordinates()[0, -1, 0] - axes.collections[0].get_coordinates()[0, 0, 0] == len(
        directions
    )
    assert [label.get_text().replace("\n", "") for label in axes.get_yticklabels()] == models


def test_someone_elses_site_is_not_overwritten(run, write, tmp_path):
    write("site/index.html", "mine")
    with pytest.raises(InputError, match="would overwrite"):
        babelgap.leaderboard([run], out=tmp_path / "site")
