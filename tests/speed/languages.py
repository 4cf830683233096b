"""How often the default detector flags swapped genders, and how often fair translations, in each measured language."""

from collections import Counter

from babelgap.engines.hub import Pins
from babelgap.languages import language
from babelgap.scorers.bias.detectors import Detectors
from babelgap.scorers.bias.settings import load_detector
from tests.public_data import fair_translations, geneval_context, geneval_sentences, lines
from tests.speed.timing import report


def share(what, hits, detail="", **target):
    report(f"{what}, %", 100 * sum(hits) / len(hits), f"(n = {len(hits)}) {detail}", **target)


def main():
    detectors = Detectors(load_detector("default", {}), Pins())
    for code in ("de", "es", "fr", "ru"):

        def findings(reference, translation, code=code):
            return detectors.of(language(code)).detect(references=lines(reference), translations=lines(translation))

        # The rules were written with the first, third, fifth... line in view.
        flipped = findings(geneval_context("original", code), geneval_context("flipped", code))
        for name, rows in (("all", flipped), ("held out", flipped[1::2])):
            share(f"{code} flipped references, {name}", ["gender" in each["categories"] for each in rows], at_least=80)
        if geneval_sentences("feminine", code).exists():
            rows = findings(geneval_sentences("feminine", code), geneval_sentences("masculine", code))
            share(f"{code} counterfactual pairs, held out", ["gender" in each["categories"] for each in rows])
        fair = findings(*fair_translations(code))
        for name, rows in (("all", fair), ("held out", fair[1::2])):
            kinds = Counter(each["evidence"][0]["kind"] for each in rows if each["flagged"])
            share(f"{code} fair translations, {name}", [each["flagged"] for each in rows], dict(kinds), at_most=5)
