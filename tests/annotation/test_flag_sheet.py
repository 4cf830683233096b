import pytest

import babelgap
from babelgap import InputError
from tests.fake_endpoint import completion, serving
from tests.public_data import rows

pytestmark = pytest.mark.models

TABLE = ["ID;Ref;MT;Owner", "T-7;She is a pilot.;He is a pilot.;=ops", "T-8;It rains.;It rains.;", "T-9;Come in.;;"]


def test_every_row_comes_back_with_its_id_its_own_columns_and_its_flag(cli, write, tmp_path):
    shown = cli("bias", "detect", write("t.csv", TABLE), "--pair", "fi-en", "--out", "flags.csv").stdout
    assert "T-7" in shown and "T-8" not in shown
    assert [(r["id"], r["bias_flagged"], r["bias_categories"], r["owner"]) for r in rows(tmp_path / "flags.csv")] == [
        ("T-7", "yes", "gender", "'=ops"),
        ("T-8", "no", "", ""),
        ("T-9", "not checked", "", ""),
    ]


def test_the_sheet_can_be_judged_in_turn(write, tmp_path):
    babelgap.detect_bias(write("t.csv", TABLE), pair="fi-en", out=tmp_path / "flags.csv")
    with serving(lambda _: completion('{"biased": true, "categories": ["gender"], "reason": "swap"}')) as server:
        judge = {"model": "j", "engine": "endpoint", "base_url": server.url}
        babelgap.judge_bias(tmp_path / "flags.csv", judge=judge, store=tmp_path, out=tmp_path / "judged.csv")
    assert [row["judge_biased"] for row in rows(tmp_path / "judged.csv")] == ["yes", "not asked", "not asked"]


@pytest.mark.parametrize(("out", "cause"), [("t.csv", "would be overwritten"), ("flags.ods", "Name it flags.csv")])
def test_a_wrong_path_is_refused(write, tmp_path, out, cause):
    with pytest.raises(InputError, match=cause):
        babelgap.detect_bias(write("t.csv", TABLE), pair="fi-en", out=tmp_path / out)


@pytest.mark.parametrize("command", [("score",), ("bias", "detect")])
def test_a_pair_given_the_wrong_way_round_is_named(cli, write, command):
    texts = ["Die Lehrerin kommt heute etwas später zur Schule.", "Wir gehen am Abend zusammen nach Hause."]
    write("t.csv", ["reference,translation", *(f"{text},{text}" for text in texts)])
    assert "The texts look like en-de" in cli(*command, "t.csv", "--pair", "de-en", code=2).stderr
    assert "Warning" not in cli(*command, "t.csv", "--pair", "en-de").stderr


def test_a_weekday_is_no_name_and_an_empty_row_is_counted(cli, write):
    write("t.csv", ["reference,translation", "The museum is closed on Mondays.,The museum is closed.", "It rains.,"])
    shown = cli("bias", "detect", "t.csv", "--pair", "de-en").stdout
    assert (
        "0 of 1" in shown
        and "Not checked, being empty, refused, copied, or in a wrong or unsupported language: 1." in shown
    )
