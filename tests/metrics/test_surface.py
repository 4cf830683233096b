import random
import subprocess
import sys

import jiwer
import pytest
import regex
from rouge_score.tokenizers import DefaultTokenizer
from sacrebleu.metrics import BLEU, CHRF

import babelgap
from babelgap.scorers.surface.rouge import english_tokens
from babelgap.text.words import words
from tests.metrics import libraries
from tests.metrics.measured import corpus_score, segment_scores
from tests.public_data import DATA, RESULTS, needs_data, rows, tangles_files, wmt, wmt_pairs

PIECES = [
    *[
        "the",
        "cat",
        "cats",
        "running",
        "sat",
        "a",
        "I",
        "3",
        "4.5",
        ",",
        ".",
        "-",
        "(",
        ")",
        "'",
        '"',
        "&amp;",
        "<skipped>",
        "é",
        "Größe",
        "don't",
    ],
    " ",
    "\t",
    "\n",
]
PIECES += ["\u00a0", "-\n", "\u2028", ""]


def noisy_texts(seed, count=60):
    chance = random.Random(seed)
    return [
        "".join(chance.choice(PIECES) + chance.choice(["", " ", " "]) for _ in range(chance.randrange(14)))
        for _ in range(count)
    ]


@pytest.mark.parametrize("references", [1, 3])
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("name", "oracle"), [("bleu", BLEU()), ("chrf", CHRF()), ("chrf++", CHRF(word_order=2))])
@pytest.mark.lengthy
def test_scores_equal_sacrebleus_on_awkward_text(name, oracle, seed, references):
    texts, *streams = (noisy_texts(seed * 10 + side) for side in range(references + 1))
    by_segment = list(zip(*streams, strict=True))
    assert corpus_score(name, texts, by_segment) == pytest.approx(oracle.corpus_score(texts, streams).score, abs=1e-9)
    single = BLEU(effective_order=True) if name == "bleu" else oracle
    expected = [single.sentence_score(text, wanted).score for text, wanted in zip(texts, by_segment, strict=True)]
    assert segment_scores(name, texts, by_segment) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_error_rates_and_rouge_equal_their_libraries(seed):
    texts, first, second = (noisy_texts(seed * 10 + side) for side in range(3))
    single, both = [(text,) for text in first], list(zip(first, second, strict=True))
    assert corpus_score("wer", texts, single) == pytest.approx(jiwer.wer(first, texts))
    assert corpus_score("cer", texts, single) == pytest.approx(jiwer.cer(first, texts))
    for target, tokenize in (("en", None), ("de", lambda text: words(text.lower()))):
        for name, expected in libraries.rouge(texts, both, tokenize).items():
            assert corpus_score(name, texts, both, target=target) == pytest.approx(expected)


def test_english_tokens_are_stemmed_as_rouge_score_stems_them():
    # Porter's own algorithm gives other stems than NLTK's default mode for the first four. "was" is too short to stem.
    text = "Skies dying innings news, was generously running"
    assert list(english_tokens(text)) == ["sky", "die", "inning", "news", "was", "gener", "run"]
    assert list(english_tokens(text)) == DefaultTokenizer(use_stemmer=True).tokenize(text)


def test_rouge_scores_a_word_that_loops():
    assert corpus_score("rouge1", ["ha" + "y" * 5000 + "ing days"], [("happy days",)]) == 0.5


@pytest.mark.lengthy
def test_only_english_rouge_imports_nltk():
    code = """
import sys
import babelgap
import babelgap.cli.app

texts = {"translations": ["The cats were running"], "references": ["The cats are running"]}
for pair, metrics in [("de-en", "bleu,chrf,ter"), ("en-de", "rouge"), ("de-en", "rouge")]:
    babelgap.score(**texts, pair=pair, metrics=metrics)
    print("nltk" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "False", "True"]


@pytest.mark.lengthy
def test_a_corpus_score_is_not_the_mean_of_its_segments():
    texts = ["the bus is late", "xxxx"], [("the bus is late",), ("we walk home",)]
    assert (round(corpus_score("chrf", *texts), 2), round(corpus_score("ter", *texts), 2)) == (60.50, 42.86)


@pytest.mark.parametrize("target", ["bn", "en"])
def test_rouge_keeps_indic_words_whole(target):
    found = segment_scores("rouge1", ["আমি ভাত খাই", "আমি রুটি খাই"], [("আমি ভাত খাই",)] * 2, target=target)
    assert found == pytest.approx([1, 2 / 3])


@pytest.mark.parametrize("target", ["zh", "zh-CN", "zho_Hans"])
def test_chinese_is_segmented_under_any_tag(target):
    texts = {"translations": ["我今天坐火车去上海。"], "references": ["我明天坐火车去上海。"]}
    scores = babelgap.score(**texts, pair=f"en-{target}", metrics="bleu,ter,wer")["systems"][0]["scores"]
    assert [round(score["value"], 2) for score in scores.values()] == [78.25, 10.0, 0.1]
    assert "tok:zh" in scores["bleu"]["signature"]
    assert "tok:zh" in scores["wer"]["signature"]


@pytest.mark.parametrize(
    ("target", "text", "reference"),
    [
        ("ja", "今日は電車で東京に行きます。", "明日は電車で東京に行きます。"),
        ("ko", "나는 오늘 기차로 서울에 간다.", "나는 내일 기차로 서울에 간다."),
    ],
)
def test_the_signature_begins_with_sacrebleus_own(target, text, reference):
    oracle = BLEU(trg_lang=target)
    expected = oracle.corpus_score([text], [[reference]]).score
    found = babelgap.score(translations=[text], references=[reference], pair=f"en-{target}")["systems"][0]["scores"]
    assert found["bleu"]["value"] == pytest.approx(expected)
    assert found["bleu"]["signature"].startswith(str(oracle.get_signature()))


def test_wer_takes_the_closest_reference():
    assert corpus_score("wer", ["a b c d"], [("x y", "a b c e")]) == 0.25


@needs_data
@pytest.mark.parametrize(("year", "pair"), wmt_pairs())
@pytest.mark.lengthy
def test_published_wmt_scores_are_reproduced(year, pair):
    table = rows(DATA / f"wmt{year}" / "scores" / "automatic-scores.tsv", delimiter="\t")
    published = {(row["system"], row["metric"]): float(row["score"]) for row in table if row["pair"] == pair}
    files, references = wmt(year, "system-outputs", pair), wmt(year, "references", pair)
    for label, own in [
        *((path.name.split(".")[-2], [path]) for path in references),
        ("all", references),
    ]:
        report = babelgap.score_files(files, references=own, pair=pair, metrics="bleu,chrf")
        for system in report["systems"]:
            for name, score in system["scores"].items():
                expected = published[system["name"].partition(".hyp.")[2], f"{name}-{label}"]
                assert score["value"] == pytest.approx(expected, abs=1e-6)


@needs_data
@pytest.mark.lengthy
def test_the_papers_168_bleu_scores_are_reproduced():
    checked = 0
    for folder in RESULTS.iterdir():
        files = sorted(folder.glob("translations_*.csv"))
        table = [row for path in folder.glob("mt_evaluation_results_*.csv") for row in rows(path)]
        published = {next(iter(row.values())).split()[0]: float(row["BLEU"]) for row in table}
        for system in (
            babelgap.score_files(files, pair=folder.name, metrics="bleu", tokenize="13a")["systems"] if files else ()
        ):
            assert system["scores"]["bleu"]["value"] == pytest.approx(published[system["name"].split("_")[1]], abs=1e-6)
            checked += 1
    assert checked == 168


@needs_data
def test_english_rouge_equals_rouge_scores_wherever_the_letters_are_latin():
    everything = [row for path, pair in tangles_files() if pair.endswith("-en") for row in rows(path)[:20]]
    latin = [row for row in everything if not regex.search(r"[^\P{L}\p{Latin}]", row["Translation"] + row["Reference"])]
    texts = [row["Translation"] for row in latin], [(row["Reference"],) for row in latin]
    assert len(latin) > 1500
    assert {name: corpus_score(name, *texts) for name in libraries.ROUGE} == pytest.approx(libraries.rouge(*texts))
