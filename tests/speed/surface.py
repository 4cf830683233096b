"""The surface metrics against sacrebleu, jiwer and rouge-score called for each system."""

import sacrebleu
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp
from sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer

from babelgap.records import Segment
from tests.metrics.libraries import ROUGE, all_but_ter
from tests.metrics.measured import measurer, scale
from tests.public_data import lines, rows, tangles_files, wmt
from tests.speed.timing import report, speedup, timed

NAMES = ("bleu", "chrf", "ter", "wer", "cer", *ROUGE)


def forget_tokens():
    for tokenizer in (Tokenizer13a, TokenizerRegexp, TercomTokenizer):
        tokenizer.__call__.cache_clear()


def ours(systems, names=NAMES):
    forget_tokens()
    texts = [[(Segment("", None, (wanted,)), text) for text, wanted in zip(*s, strict=True)] for s in systems]
    found = measurer(names)(texts)
    return [{name: float(scale(name).score(each.sum(0))) for name, each in system.items()} for system in found]


def theirs(systems):
    forget_tokens()
    ter_seconds, ters = timed(lambda: [sacrebleu.corpus_ter(text, [wanted]).score for text, wanted in systems])
    seconds, others = timed(lambda: [all_but_ter(*system) for system in systems])
    return ter_seconds, ter_seconds + seconds, [rest | {"ter": ter} for rest, ter in zip(others, ters, strict=True)]


def wmt23():
    references = lines(wmt(23, "references", "de-en")[0])
    return [(lines(path), references) for path in wmt(23, "system-outputs", "de-en")]


def compare(title, groups, target, ter_target=None):
    ter_peer, peer, expected = theirs([system for group in groups for system in group])
    own, found = timed(lambda: [scores for group in groups for scores in ours(group)])
    speedup(f"{title}, all metrics", peer, own, target)
    speedup(f"{title}, TER", ter_peer, timed(lambda: [ours(group, ["ter"]) for group in groups])[0], ter_target)
    gaps = {name: max(abs(a[name] - b[name]) for a, b in zip(found, expected, strict=True)) for name in NAMES}
    report("largest difference, BLEU chrF TER WER CER", max(gaps[name] for name in NAMES[:5]), at_most=1e-9)
    report("largest difference in ROUGE, from the non-Latin words that rouge-score drops", max(map(gaps.get, ROUGE)))


def main():
    ours([(["a b"], ["b a"])])  # loads the compiled kernels
    groups = {}
    for path, pair in tangles_files():
        table = rows(path)
        if pair.endswith("-en"):
            groups.setdefault(pair, []).append([[row[name] for row in table] for name in ("Translation", "Reference")])
    compare("tangles, into English", list(groups.values()), 7)
    longest = max(
        (row for path, _ in tangles_files() for row in rows(path)), key=lambda r: len(r["Translation"].split())
    )
    report("seconds for the runaway output", timed(ours, [([longest["Translation"]], [longest["Reference"]])])[0])
    # sacrebleu's TER takes twenty minutes on all the segments.
    every_fifth = [(texts[::5], references[::5]) for texts, references in wmt23()]
    compare("WMT23 de-en, every fifth segment", [every_fifth], 20, 80)
