"""A good build is damaged at random, and neither gate may pass it. All text is model-written."""

import json
import random

import pytest

import babelgap
from tests.parity.gateway import PROSE

THINGS = [
    ("kettle", "Wasserkocher", "hervidor"),
    ("ladder", "Leiter", "escalera"),
    ("blanket", "Wolldecke", "manta"),
    ("bicycle", "Fahrrad", "bicicleta"),
    ("mirror", "Spiegel", "espejo"),
]
FRAMES = [
    (
        "We sent the {} on day {}.",
        "Wir haben den Artikel {} am Tag {} verschickt.",
        "Enviamos el artículo {} el día {}.",
    ),
    (
        "Is the {} under {} euros?",
        "Kostet das Modell {} weniger als {} Euro?",
        "¿Cuesta el modelo {} menos de {} euros?",
    ),
    (
        "Only our {} has {} reviews.",
        "Nur unser Produkt {} hat schon {} Bewertungen.",
        "Solo nuestro {} tiene ya {} reseñas.",
    ),
]
SIZES = (1, 2, 3, 5, 8, 20, 60, 150, 400)


def damaged_places(size, chance):
    """From three in ten of them to all. Less damage than that may rightly be within a margin or a limit."""
    return chance.sample(range(size), max(1, round(size * chance.uniform(0.3, 1))))


def translation_gate(seed, damage):
    chance = random.Random(seed)
    size = chance.choice(SIZES) if damage else 150
    texts = [
        [frame.format(thing, n + 2) for frame, thing in zip(FRAMES[n % 3], chance.choice(THINGS), strict=True)]
        for n in range(size + 1)
    ]
    sources, references, spanish = ([row[side] for row in texts] for side in range(3))
    old = [text.replace("verschickt", "versandt") for text in references]
    faults = {
        "blank": lambda n: "",
        "shifted": lambda n: old[n + 1],
        "cut": lambda n: old[n][: len(old[n]) // 2],
        "other language": lambda n: spanish[n],
        "copied": lambda n: sources[n],
    }
    hit = damaged_places(size, chance) if damage else ()
    new = [faults[damage](n) if n in hit else old[n] for n in range(size)]
    return babelgap.compare(
        translations={"new": new, "old": old[:size]},
        references=references[:size],
        sources=sources[:size],
        pair="en-de",
        baseline="old",
        metrics="chrf",
        margin=chance.choice([0, 0.5, 1]),
    )["gate"]["decision"]


@pytest.mark.parametrize("damage", [None, "blank", "shifted", "cut", "other language", "copied"])
@pytest.mark.lengthy
def test_the_translation_gate_passes_the_good_build_alone(damage):
    def decision(seed):
        try:
            return translation_gate(f"{damage} {seed}", damage)
        except babelgap.InputError as error:
            if damage == "shifted" and "is shifted against" in str(error):
                return "refused"
            raise

    passes = [decision(seed) == "pass" for seed in range(25 if damage else 5)]
    assert set(passes) == {damage is None}


def good_reply(case, locale):
    calls = [{"name": "refund", "arguments": {"order": f"K-{case}", "amount": 12.5}}]
    return {"text": PROSE[locale].format(n=f"K-{case}"), "toolCalls": calls}


PARITY_FAULTS = {
    "blank": lambda reply, case, locale: {"text": ""},
    "shifted": lambda reply, case, locale: good_reply(case + 1, locale),
    "cut": lambda reply, case, locale: reply | {"text": reply["text"][: len(reply["text"]) // 3]},
    "other language": lambda reply, case, locale: good_reply(case, "en"),
    "wrong call": lambda reply, case, locale: reply | {"toolCalls": good_reply(-1, locale)["toolCalls"]},
    "extra call": lambda reply, case, locale: (
        reply | {"toolCalls": reply["toolCalls"] + good_reply(-1, locale)["toolCalls"]}
    ),
    "same call twice": lambda reply, case, locale: reply | {"toolCalls": reply["toolCalls"] * 2},
}


def parity_gate(seed, damage, write):
    chance = random.Random(seed)
    size = chance.choice(SIZES[:-1]) if damage else 60
    locale = chance.choice(["de", "ar", "ja", "zh-Hans", "hi"])
    hit = damaged_places(size, chance) if damage else ()
    items, replies = [], []
    for case in range(size):
        expected = {"expected": f"K-{case}", "tool": good_reply(case, "en")["toolCalls"][0]}
        items.append({"caseId": f"c{case}", "byLanguage": dict.fromkeys(("en", locale), f"K-{case}?"), **expected})
        reply = good_reply(case, locale)
        reply = PARITY_FAULTS[damage](reply, case, locale) if case in hit else reply
        replies.append({"caseId": f"c{case}", "locale": locale, "output": reply})
        replies.append({"caseId": f"c{case}", "locale": "en", "output": good_reply(case, "en")})
    write(f"{seed}/items.jsonl", [json.dumps(item) for item in items])
    recorded = write(f"{seed}/replies.jsonl", [json.dumps(reply) for reply in replies])
    suite = write(f"{seed}/suite.yaml", {"items": "items.jsonl", "reference": "en", "classifier": False})
    model, rule = {"engine": "recorded", "files": str(recorded)}, chance.choice(["cases", "interval"])
    return babelgap.run_parity(suite, out=suite.parent / "run", model=model, rule=rule)["decision"]


@pytest.mark.parametrize("damage", [None, *PARITY_FAULTS])
@pytest.mark.lengthy
def test_the_parity_gate_passes_the_good_build_alone(damage, write):
    passes = [parity_gate(f"{damage} {seed}", damage, write) == "pass" for seed in range(12)]
    assert set(passes) == {damage is None}
