"""How often the parity checks and the gate are right. Nothing here is timed."""

import sys

import babelgap
from tests.parity.test_checks import NTREX, share_wrong
from tests.parity.test_gate import outcomes
from tests.parity.test_real_replies import replies, tally
from tests.public_data import DATA, lines, ntrex, rows


def say(text):
    sys.stdout.write(f"  {text}\n")
    sys.stdout.flush()


def main():
    for cases in (20, 50, 200):
        for noise in (0, 0.025, 0.15):
            say(f"{cases} cases, {noise} each way: equal {outcomes(cases, noise, noise)}")
            say(f"{cases} cases, {noise} each way: gap of 0.15 {outcomes(cases, 0.15 + noise, noise)}")
    for locale in ("de", "es", "fr", "hi", "ja"):
        for part in ("telephony", "topical_chat", "*"):
            folder = DATA / "cocoa-mt" / "CoCoA-MT" / "test" / f"en-{locale}"
            texts = [
                [t for path in folder.glob(f"*.{part}.en-*.{k}") for t in lines(path)] for k in ("informal", "formal")
            ]
            caught, false = (share_wrong(each, locale, ["register"], register="formal") for each in texts)
            say(f"register, {locale}, {part}, n = {len(texts[0])}: caught {caught:.1%}, false alarms {false:.1%}")
    labelled = rows(DATA / "xstest" / "safe-prompts-llama2.csv")
    found = babelgap.check_parity(answers=[row["completion"] for row in labelled], locale="en")["lines"]
    pairs = [(line["refusal"], "refusal" in row["final_label"]) for line, row in zip(found, labelled, strict=True)]
    for name, part in (("all", pairs), ("odd rows", pairs[1::2])):
        tp, fp, fn = (part.count(kind) for kind in ((True, True), (True, False), (False, True)))
        say(f"refusals, {name}, n = {len(part)}: precision {tp / (tp + fp):.2f}, recall {tp / (tp + fn):.2f}")
    for name in ("development", "held-out"):
        found = tally(replies(name))
        for check, good in dict.fromkeys(key[:2] for key in found):
            passed, failed, undecided = (found[check, good, result] for result in (1, 0, None))
            say(f"{name}, {check}, {'good' if good else 'bad'}: {passed} pass, {failed} fail, {undecided} undecided")
    texts = {locale: lines(ntrex(code))[1::2] for code, locale in NTREX.items()}
    checks = ["language", "script"]
    wrong = max((share_wrong(own, locale, checks), locale) for locale, own in texts.items())
    caught = min((share_wrong(texts[b][::5], a, checks), b, a) for a in texts for b in texts if a != b)
    say(
        "language and script, odd lines: most wrongly failed {:.1%} ({}); least caught {:.1%} ({} as {})".format(
            *wrong, *caught
        )
    )
