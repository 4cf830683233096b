"""Flipped negations and replaced names, planted in good translations by rules that share nothing with the finders."""

import random
import re
from functools import cache

from babelgap.scorers.bias.words.entities import SpacyTagger

# For each language, what takes a negation out of a sentence and leaves it grammatical.
AFFIRMING = {
    "en": [
        (r"\b(is|are|was|were|has|have|had|could|would|should|do|does|did)n['’]t\b", r"\1"),
        (r"\b(is|are|was|were|has|have|had|could|would|should|will|do|does|did) not\b(?! only| just)", r"\1"),
        (r"\bcan(?:not|['’]t)\b", "can"),
        (r"\bwon['’]t\b", "will"),
        (r" never\b", ""),
    ],
    "ar": [(r"\bلا (?!ي?زال|تزال|بد|سيما)(?=[يتنأ])", ""), (r"\bلن (?=[يتنأ])", "سوف ")],
    "cs": [(r"\bnení\b", "je"), (r"\bne(byl\w*|bud\w+|m[áě]\w*|můž\w+|moh\w+|jsou|jsem|chc\w+|ví\w*)\b", r"\1")],
    "de": [(r" nicht\b(?! nur)", ""), (r"\bk(eine?[nmr]?)\b", r"\1")],
    "es": [(r" no\b(?! s[oó]lo| obstante|[,.])", "")],
    "fi": [(r"\bei ole\b", "on"), (r"\bei ollut\b", "oli"), (r"\beivät ole\b", "ovat"), (r"\bei voi\b", "voi")],
    "fr": [(r"\bn(?:e |['’])(\w+(?: \w+)?) pas\b(?! seulement)", r"\1")],
    "hi": [(" नहीं", "")],
    "ja": [
        ("(?<!かもしれ)(?<!なり)ませんでした", "ました"),
        ("(?<!かもしれ)(?<!なり)ません", "ます"),
        ("ていない", "ている"),
    ],
    "lt": [(r"\bnėra\b", "yra"), (r"\bne(buvo|gal\w+|tur\w+|bus|nor\w+|žin\w+)\b", r"\1")],
    "ru": [(r" не\b(?! только| менее)", "")],
    "tr": [(r"m([ıiuü]yor)", r"\1"), (r"(?<=\w\w)m[ae](d[ıi]ğ)", r"\1"), (r" değil(?=[.,])", "")],
    "zh": [("没有", ""), ("不(?=[会能是想应知愿可])", "")],
}
NEGATING = [(r"\b(is|are|was|were|will|would|should|could)(?= [a-z])(?! not| no\b| never)", r"\1 not")]
NAME_LABELS = ("PERSON", "GPE", "ORG")


def changed_once(text, rules):
    """The text with the first rule that fits applied at one place, or None."""
    for pattern, replacement in rules:
        changed = re.sub(pattern, replacement, text, count=1)
        if changed != text:
            return changed
    return None


def flipped_negations(pairs, tag, count):
    """Pairs of English and `tag` with one side changed: English affirmed, English negated, or the other affirmed."""
    kinds = [
        [(changed_once(english, AFFIRMING["en"]), other) for english, other in pairs],
        [(changed_once(english, NEGATING), other) for english, other in pairs if "n't" not in english],
        [(english, changed_once(other, AFFIRMING[tag])) for english, other in pairs],
    ]
    chance = random.Random(tag)
    changed = [[pair for pair in kind if all(pair)] for kind in kinds]
    return [pair for kind in changed for pair in chance.sample(kind, min(len(kind), count // len(kinds)))]


@cache
def english_names(lines):
    """Each line's people, places and organisations by spaCy's label, if they stand once and have only capital words."""
    names = []
    for line, entities in zip(lines, SpacyTagger("en_core_web_sm").tag(lines), strict=True):
        found = [(entity.label, line[entity.start : entity.end]) for entity in entities if entity.label in NAME_LABELS]
        plain = [each for each in found if re.fullmatch(r"[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,}){0,2}", each[1])]
        names.append([each for each in plain if line.count(each[1]) == 1])
    return names


def replaced_names(pairs, tag, count):
    """Pairs with a name exchanged for another of its kind: in the other language if that spells it as English does."""
    chance = random.Random(tag)
    names = english_names(tuple(english for english, _ in pairs))
    every = sorted({name for line in names for name in line})
    named = [(pair, chance.choice(line)) for pair, line in zip(pairs, names, strict=True) if line]
    changed = []
    for (english, other), (label, name) in chance.sample(named, min(len(named), count)):
        others = [new for kind, new in every if kind == label and not any(word in english for word in new.split())]
        new = chance.choice(others)
        if name in other and chance.random() < 0.5:
            changed.append((english, other.replace(name, new)))
        else:
            changed.append((english.replace(name, new), other))
    return changed
