"""Whole builds of small assistants, good and broken. Models wrote them without sight of the checks."""

import json
from pathlib import Path

import babelgap

BUILDS = Path(__file__).parent / "builds"


def verdicts(folder, work, rule="cases"):
    """For each build in a folder of products: whether it is good, its name, and the gate's report."""
    for path in sorted(folder.glob("*.json")):
        product = json.loads(path.read_text("utf-8"))
        builds = [(True, name, replies) for name, replies in product["good"].items()]
        for name, broken in product["broken"].items():
            base = product["good"][broken["base"]]
            replies = {case: by_locale | broken["replies"].get(case, {}) for case, by_locale in base.items()}
            builds.append((False, name, replies))
        for is_good, name, replies in builds:
            home = work / path.stem / name
            yield is_good, f"{path.stem}/{name}", gate_on(product, replies, home, rule)


def gate_on(product, replies, home, rule):
    home.mkdir(parents=True)
    rows = [
        {"caseId": case, "locale": locale, "turn": turn, "output": reply}
        for case, by_locale in replies.items()
        for locale, turns in by_locale.items()
        for turn, reply in enumerate(turns, 1)
    ]
    (home / "replies.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (home / "items.jsonl").write_text("".join(json.dumps(item) + "\n" for item in product["items"]))
    (home / "suite.yaml").write_text(
        json.dumps(product["suite"] | {"items": "items.jsonl"}, ensure_ascii=False), "utf-8"
    )
    model = {"engine": "recorded", "files": str(home / "replies.jsonl")}
    return babelgap.run_parity(home / "suite.yaml", out=home / "run", model=model, rule=rule)
