"""What was made quicker gives what the slow way gives."""

import numpy as np
import pytest
import sacrebleu
from scipy import stats

import babelgap
from babelgap.languages import language
from babelgap.processors import quota_of
from babelgap.scorers.errors.content import Omissions
from babelgap.stats.bootstrap import student_t
from babelgap.store import kept_findings
from babelgap.text.language.identification import has_function_words_of
from tests.public_data import NTREX_TAGS, lines, needs_data, ntrex


@pytest.mark.parametrize("size", [2, 3, 4, 5, 10, 31, 1000])
def test_students_t_is_scipys(size):
    assert student_t(size) == pytest.approx(stats.t.ppf(0.975, size - 1), rel=1e-9)


@pytest.mark.parametrize("size", [3, 3000])
def test_small_and_large_inputs_give_sacrebleus_scores(size):
    chance = np.random.default_rng(0)
    words = ["the", "cat", "sat", "on", "a", "mat", "and", "slept", ","]
    translations, references = ([" ".join(chance.choice(words, 9)) for _ in range(size)] for _ in range(2))
    scores = babelgap.score(translations=translations, references=references, pair="de-en")["systems"][0]["scores"]
    for name in ("bleu", "chrf", "ter"):
        expected = getattr(sacrebleu, f"corpus_{name}")(translations, [references]).score
        assert scores[name]["value"] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, None),
        ({"cpu.max": "max 100000\n"}, None),
        ({"cpu.max": "250000 100000\n"}, 2),
        ({"cpu.max": "50000 100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "400000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 4),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, None),
    ],
)
def test_a_containers_quota(tmp_path, files, cores):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert quota_of(tmp_path) == cores


@needs_data
def test_small_words_do_not_take_one_language_for_another():
    texts = {tag: lines(ntrex(code)) for code, tag in (NTREX_TAGS | {"eng": "en"}).items()}
    for tag in texts:
        others = [text for other in texts if language(other).code != language(tag).code for text in texts[other]]
        mistaken = sum(has_function_words_of(text, language(tag)) for text in others)
        assert mistaken <= 0.0005 * len(others), tag


@pytest.mark.models
def test_a_second_check_reads_only_what_changed_and_finds_the_same(monkeypatch, tmp_path):
    monkeypatch.setattr(kept_findings, "findings_file", lambda: tmp_path / "findings.sqlite")
    read = []
    score = Omissions.score

    def noting_score(self, batch):
        read.extend(text for _, text in batch.pairs)
        return score(self, batch)

    monkeypatch.setattr(Omissions, "score", noting_score)
    sources = ["The council met on Monday. It approved the new budget after a long debate.", "The shop opens at nine."]

    def check(megabytes, last):
        monkeypatch.setenv("BABELGAP_FINDINGS_MB", megabytes)
        read.clear()
        translations = ["Der Rat tagte am Montag.", last]
        return babelgap.find_errors(sources=sources, translations=translations, pair="en-de", types="omission")

    mended = "Das Geschäft öffnet um neun."
    check("1", "Der Laden öffnet um neun.")
    second = check("1", mended)
    assert read == [mended]
    assert second["segments"][0]["errors"]
    assert second == check("0", mended)
    assert len(read) == 2
    assert kept_findings.clear() > 0


def test_the_oldest_findings_give_way_at_the_limit(monkeypatch, tmp_path):
    monkeypatch.setattr(kept_findings, "findings_file", lambda: tmp_path / "findings.sqlite")
    monkeypatch.setenv("BABELGAP_FINDINGS_MB", "1")
    for number in range(40):
        kept_findings.keep({str(number): "x" * 100_000})
    assert list(kept_findings.look_up(["0", "39"])) == ["39"]
    assert kept_findings.findings_file().stat().st_size < 1_500_000
