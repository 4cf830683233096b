import pytest

from babelgap.report.board.overall import overall_standings


def report(*orders):
    boards = [
        {"ranks": [{"name": name, "metric": "chrf", "rank": rank} for rank, name in enumerate(order, 1)]}
        for order in orders
    ]
    cells = [
        {"model": name, "corpus": "c", "pair": place, "scores": {"chrf": {}}}
        for place, own in enumerate(orders)
        for name in own
    ]
    return {"cells": cells, "boards": boards}


def test_points_on_a_case_worked_out_on_paper():
    found = overall_standings(report("abc", "bac", "bca"), "chrf")
    assert [(row.model, row.rank, row.points) for row in found] == [
        ("b", 1, pytest.approx(5 / 6)),
        ("a", 2, 0.5),
        ("c", 3, pytest.approx(1 / 6)),
    ]


def test_skipping_hard_directions_does_not_flatter():
    first, second, _ = overall_standings(report("abc", "bc", "bc"), "chrf")
    assert (first.model, first.boards) == ("b", 3)
    assert (second.model, second.win_rate, second.boards) == ("a", 1, 1)


def test_a_model_that_lacks_the_metric_is_unranked_and_not_last():
    found = report("ab", "abc")
    found["cells"].append({"model": "c", "corpus": "c", "pair": 0, "scores": {"bleu": {}}})
    assert [(row.model, row.rank, row.points) for row in overall_standings(found, "chrf")] == [
        ("a", 1, 1),
        ("b", 2, 0),
        ("c", None, 0),
    ]
