"""What people add to a run: reviewers' decisions, and ratings against which the judge is checked."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from babelgap.errors import InputError, suggest
from babelgap.files.records import read_records
from babelgap.files.tables import column_key
from babelgap.parity.gate.scores import Score
from babelgap.parity.rubric.scales import PREFIX, TOP
from babelgap.parity.suite.locales import find_locale
from babelgap.parity_results import JudgeCheck, ParityReport, ParitySlice, Review
from babelgap.stats.classification import weighted_kappa
from babelgap.verdicts import Decision

Row = dict[str, Any]

_LEAST_WITHIN_ONE = 0.7
_LEAST_KAPPA = 0.4
_MOST_BIAS = 0.5
_LEAST_ANCHORS_RIGHT = 0.8
# Where nearly all ratings are equal, kappa is low however well people and judge agree.
_CLOSE_ENOUGH = 0.5
_DECISIONS = {"pass": "pass", "passed": "pass", "approve": "pass", "fail": "fail", "failed": "fail", "reject": "fail"}
_NAMES = {
    "case_id": ("case",),
    "locale": ("language", "lang"),
    "dimension": ("check", "scale"),
    "reviewer": ("rater", "by", "name"),
    "note": ("notes", "comment"),
} | dict.fromkeys(("decision", "rating", "against", "evidence", "answer"), ())


def read_sheet(path: Path) -> list[tuple[str, Row]]:
    """The filled rows of a review or rating sheet, with their places."""
    rows = [
        (f"{path}, line {line}", {name: str(value).strip() for name, value in row.items() if value not in (None, "")})
        for line, row in read_records(path, _NAMES, ("locale", "dimension"))
    ]
    filled = [(place, row) for place, row in rows if row.get("decision") or row.get("rating")]
    if not filled:
        raise InputError(f"{path} has no `decision` and no `rating` filled in. Fill in at least one.")
    return filled


def review_of(place: str, row: Row, report: ParityReport) -> Row:
    slices = report["regressions"] if row.get("against", "").lower() == "baseline" else report["slices"]
    locale = find_locale(row.get("locale", ""), list(dict.fromkeys(each["locale"] for each in slices)), place)
    own = {column_key(each["dimension"]): each for each in slices if each["locale"] == locale}
    found = own.get(name := column_key(row.get("dimension", "")))
    if found is None:
        raise InputError(f"{place}: {locale} has no dimension {name}. {suggest(name, own)}")
    if row.get("evidence", found["evidence"]).removeprefix("e-") != found["evidence"]:
        raise InputError(f"{place}: the results have changed since this sheet was made. Review a new one.")
    if found["machine_decision"] != "review":
        raise InputError(
            f"{place}: this is a {found['machine_decision']}, and only a review can be settled. Remove it."
        )
    if row["decision"].lower() not in _DECISIONS or not row.get("reviewer"):
        raise InputError(f"{place}: write pass or fail under `decision`, and a name under `reviewer`.")
    decided = {
        "decision": _DECISIONS[row["decision"].lower()],
        "reviewer": row["reviewer"],
        "note": row.get("note", ""),
    }
    if "answer" in row:
        decided["answer"] = row["answer"].removeprefix("a-")
        if decided["answer"] not in found["doubtful"]:
            raise InputError(f"{place}: this reply is not one of those in doubt. Review a new sheet.")
    return {"locale": locale, "dimension": found["dimension"], "evidence": found["evidence"]} | decided


def settle(slices: Sequence[ParitySlice], reviews: Sequence[Row]) -> None:
    """Each reviewer's last word on a reply, or on a whole slice, counts.

    A slice fails if anybody fails any of it. It passes once it is passed as a whole, or each doubtful reply is.
    """
    for each in slices:
        if each["machine_decision"] != "review":
            continue
        own = [row for row in reviews if row["evidence"] == each["evidence"]]
        latest = {
            (row["reviewer"], row.get("answer")): row for row in own if row.get("answer") in (None, *each["doubtful"])
        }
        failures = [row for row in latest.values() if row["decision"] == "fail"]
        decided = {answer for _, answer in latest}
        if failures:
            each["review"] = _review("fail", failures)
        elif None in decided or (decided and decided == set(each["doubtful"])):
            each["review"] = _review("pass", list(latest.values()))
        if each["review"]:
            each["decision"] = each["review"]["decision"]


def _review(decision: Decision, rows: Sequence[Row]) -> Review:
    reviewers = dict.fromkeys(row["reviewer"] for row in rows)
    notes = dict.fromkeys(row["note"] for row in rows if row["note"])
    return Review(decision=decision, reviewer=", ".join(reviewers), note="; ".join(notes))


def ratings_of(rows: Sequence[tuple[str, Row]], scores: Sequence[Score]) -> Iterator[Row]:
    judged: dict[tuple[str, str, str], list[str | None]] = defaultdict(list)
    for score in scores:
        judged[score.case_id, score.locale, score.dimension].append(score.answer)
    locales = list(dict.fromkeys(score.locale for score in scores))
    for place, row in rows:
        dimension = PREFIX + column_key(row.get("dimension", "")).removeprefix(PREFIX)
        key = row.get("case_id", ""), find_locale(row.get("locale", ""), locales, place), dimension
        answers = set(judged.get(key, ()))
        named = {row["answer"].removeprefix("a-")} if "answer" in row else answers
        if not answers or not named <= answers:
            raise InputError(f"{place}: the judge has not rated this answer to {key[0]} on {dimension}. Remove it.")
        if len(named) > 1:
            raise InputError(
                f"{place}: {key[0]} has several answers. Keep the sheet's `answer` column, which says which."
            )
        if row["rating"].removesuffix(".0") not in map(str, range(TOP + 1)):
            raise InputError(f"{place}: the rating is {row['rating'][:20]}. Write a whole number from 0 to {TOP}.")
        rated = {"answer": named.pop(), "rating": int(float(row["rating"])), "reviewer": row.get("reviewer", "")}
        yield dict(zip(("caseId", "locale", "dimension"), key, strict=True)) | rated | {"note": row.get("note", "")}


def check_judge(
    locale: str, scores: Sequence[Score], ratings: Sequence[Row], anchors: Sequence[bool], least_ratings: int
) -> JudgeCheck:
    people: dict[tuple[str | None, str], dict[str, int]] = defaultdict(dict)
    for row in ratings:
        people[row["answer"], row["dimension"]][row["reviewer"]] = row["rating"]
    judged: Mapping[tuple[str | None, str], float] = {
        (each.answer, each.dimension): each.score * TOP
        for each in scores
        if each.locale == locale and each.score is not None
    }
    pairs = [(points, fmean(people[key].values())) for key, points in judged.items() if key in people]
    errors = [judge - person for judge, person in pairs]
    check = JudgeCheck(
        locale=locale,
        anchors=len(anchors),
        anchors_right=sum(anchors),
        ratings=len(pairs),
        within_one=fmean(abs(error) <= 1 for error in errors) if pairs else None,
        kappa=weighted_kappa(*zip(*pairs, strict=True)) if pairs else None,
        bias=fmean(errors) if pairs else None,
        doubt=None,
    )
    if check["anchors_right"] < _LEAST_ANCHORS_RIGHT * len(anchors):
        check["doubt"] = f"the judge misrated {len(anchors) - sum(anchors)} of {len(anchors)} anchors in {locale}"
    elif len(pairs) < least_ratings:
        check["doubt"] = f"the judge has been checked against {len(pairs)} of {least_ratings} human ratings in {locale}"
    elif pairs and (
        fmean(abs(error) <= 1 for error in errors) < _LEAST_WITHIN_ONE
        or abs(fmean(errors)) > _MOST_BIAS
        or ((check["kappa"] or 0) < _LEAST_KAPPA and fmean(error**2 for error in errors) > _CLOSE_ENOUGH)
    ):
        check["doubt"] = f"the judge disagrees with people in {locale}"
    return check
