"""The loaders, on small model-written files in each repository's layout."""

import hashlib
import io
import json
import os
import tarfile
from urllib.parse import unquote, urlsplit

import pandas as pd
import pytest

from babelgap import InputError
from babelgap.corpora.loading import load_corpus
from babelgap.corpora.settings import CorpusSettings
from babelgap.engines.hub import Pins
from babelgap.languages import parse_pair
from tests.fake_endpoint import Handler, serving
from tests.public_data import DATA, lines, needs_data

pytestmark = pytest.mark.usefixtures("own_cache")

ROWS = [{"de": f"Satz {number}", "en": f"Sentence {number}"} for number in range(1, 61)]


def load(pair, directions=None, **settings):
    settings = json.loads(json.dumps(settings, default=str))
    return load_corpus(
        CorpusSettings(**settings), parse_pair(pair), list(map(parse_pair, directions or [pair])), Pins()
    )


def texts(corpus):
    return [(segment.source, *segment.references) for segment in corpus.segments]


def parquet(rows):
    return pd.DataFrame(rows).to_parquet()


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def archive(members, compression):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as tar:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


@pytest.fixture
def wmt(write, tmp_path):
    write("wmt/de-en/validation-00000-of-00001.parquet", parquet([{"translation": row} for row in ROWS]))
    write("wmt/de-en/train-00000-of-00001.parquet", b"never to be read")
    return {"corpus": "wmt19", "path": tmp_path / "wmt"}


def test_both_directions_come_from_one_stored_pair(wmt):
    assert texts(load("de-en", limit=2, **wmt)) == [("Satz 1", "Sentence 1"), ("Satz 2", "Sentence 2")]
    backwards = load("en-de", limit=1, **wmt)
    assert texts(backwards) == [("Sentence 1", "Satz 1")]
    assert (backwards.segments[0].metadata["domain"], backwards.total_rows) == ("general", 60)


def test_a_sample_is_seeded_nested_and_the_same_in_both_directions(wmt):
    def ids(pair, **settings):
        return {segment.id for segment in load(pair, sample="random", **wmt, **settings).segments}

    assert ids("de-en", limit=10) == ids("en-de", limit=10) != ids("de-en", limit=10, seed=1)
    assert ids("de-en", limit=10) < ids("de-en", limit=20) != {str(number) for number in range(1, 21)}


def test_a_missing_pair_or_split_says_what_there_is(wmt):
    with pytest.raises(InputError, match="It has: de-en"):
        load("fi-en", **wmt)
    with pytest.raises(InputError, match="no split train"):
        load("de-en", split="train", **wmt)


def test_banglanmt_is_read_from_its_archive_which_writes_nowhere(write, tmp_path):
    members = {"../../escaped.jsonl": "x", "../BanglaNMT/validation.jsonl": jsonl([{"bn": "আমি", "en": "NA"}])}
    write("a/b/data/BanglaNMT.tar.bz2", archive(members, "bz2"))
    assert texts(load("en-bn", corpus="banglanmt", path=tmp_path / "a/b")) == [("NA", "আমি")]
    assert not list(tmp_path.rglob("escaped*"))
    with pytest.raises(InputError, match=r"no test.jsonl. It holds: escaped.jsonl, validation.jsonl"):
        load("en-bn", corpus="banglanmt", split="test", path=tmp_path / "a/b")


def test_laws_are_paired_only_where_they_line_up(write, tmp_path):
    english = [f"Article {n} shall apply from 1 000 days after the entry into force." for n in range(5)]
    german = [f"Artikel {n} gilt ab 1.000 Tagen nach dem Inkrafttreten dieser Verordnung." for n in range(5)]
    laws = [
        {"celex_id": "A", "text": {"en": "\n".join(english), "de": None}},
        {"celex_id": "B", "text": {"en": "\n".join(english), "de": "\n".join(german[1:])}},
        {"celex_id": "C", "text": {"en": "\n".join(english), "de": "\n".join(german[1:] + german[:1])}},
        {"celex_id": "D", "text": {"en": "\n".join(["ANNEX", *english]), "de": "\n\n".join(["ANHANG", *german])}},
    ]
    write("law/data/multi_eurlex.tar.gz", archive({"train.jsonl": "never read", "test.jsonl": jsonl(laws)}, "gz"))
    corpus = load("en-de", corpus="multieurlex", path=tmp_path / "law")
    assert texts(corpus) == list(zip(english, german, strict=True))
    assert corpus.segments[0].metadata == {"document": "D", "domain": "law"}
    assert list(corpus.skipped.values()) == [1, 2, 1]


def test_medical_rows_are_filtered_and_counted(write, tmp_path):
    rows = [
        "id,lang,source_text,target_text",
        "1,en-de,The patient,007",
        "2,en-de,The patient,Patient",
        "3,en-de,Fish,Fisch",
    ]
    write("med/csv/en-de.csv", [*rows, "4,en-de,patient PAGEREF _Toc1,x", "5,en-de,patient,"])
    corpus = load("de-en", corpus="elrc-medical", path=tmp_path / "med", match="PATIENT")
    assert texts(corpus) == [("007", "The patient")]
    assert corpus.skipped == {"repeated": 1, "not matching": 1, "with Word markup": 1, "with an empty side": 1}


def test_literature_pools_both_stored_directions(write, tmp_path):
    rows = [("kaz_Cyrl", "Үй", "rus_Cyrl", "Дом"), ("rus", "Вода", "kaz", "Су"), ("eng", "Sun", "rus", "Солнце")]
    write(
        "lit/data/train.parquet", parquet([dict(zip(("X_lang", "X", "y_lang", "y"), row, strict=True)) for row in rows])
    )
    assert texts(load("ru-kk", corpus="literature", path=tmp_path / "lit")) == [("Дом", "Үй"), ("Вода", "Су")]


def test_wmt24pp_drops_bad_sources_and_keeps_domains(write, tmp_path):
    rows = [{"source": "canary", "target": "canary", "is_bad_source": True, "domain": "canary"}]
    write(
        "pp/en-zh_CN.jsonl",
        jsonl([*rows, {"source": "Hi", "target": "你好", "is_bad_source": False, "domain": "social"}]),
    )
    write("pp/en-zh_TW.jsonl", jsonl(rows))
    corpus = load("zh-en", corpus="wmt24pp", path=tmp_path / "pp")
    assert (texts(corpus), corpus.segments[0].metadata["domain"]) == ([("你好", "Hi")], "social")


def test_flores_is_joined_by_id(write, tmp_path):
    write("f/devtest/cmn_Hans.jsonl", jsonl([{"id": 0, "text": "一"}, {"id": 1, "text": "二"}]))
    write("f/devtest/ekk_Latn.jsonl", jsonl([{"id": 1, "text": "kaks"}, {"id": 0, "text": "üks"}]))
    assert texts(load("zh-et", corpus="flores", path=tmp_path / "f")) == [("一", "üks"), ("二", "kaks")]


def test_any_data_set_is_read_by_its_column_names(write, tmp_path):
    write("set/test.parquet", parquet([{"Frage": "Wo?", "question": "Where?", "topic": "travel"}]))
    write("set/train.parquet", parquet([{"Frage": "Wer?", "question": "Who?", "topic": "train"}]))
    corpus = load("de-en", hub=tmp_path / "set", columns={"de": "Frage", "en": "question"}, domain="faq")
    assert (texts(corpus), corpus.segments[0].metadata) == ([("Wo?", "Where?")], {"topic": "travel", "domain": "faq"})
    with pytest.raises(InputError, match="Did you mean question"):
        load("de-en", hub=tmp_path / "set", columns={"de": "Frage", "en": "questions"})


def test_a_table_with_roles_does_not_guess_its_direction(write):
    table = write("t.csv", ["source,reference", "Ja,Yes"])
    assert texts(load("de-en", table=table)) == [("Ja", "Yes")]
    with pytest.raises(InputError, match="does not say which languages"):
        load("en-de", ["de-en", "en-de"], table=table)
    assert texts(load("en-de", table=write("u.csv", ["ID,German,English", "a,Ja,Yes"]))) == [("Yes", "Ja")]


def test_files_may_hold_several_references(write):
    files = {"de": write("de", ["Ja", "Nein"]), "en": [write("a", ["Yes", "No"]), write("b", ["Yeah", ""])]}
    assert texts(load("de-en", files=files)) == [("Ja", "Yes", "Yeah"), ("Nein", "No")]


def test_sacrebleus_sets_are_read_from_its_own_folder(write, cli, tmp_path):
    for field, text in {"src": "Ja", "ref": "Yes", "docid": "d", "genre": "news", "origlang": "de"}.items():
        write(f"sacrebleu/wmt18/wmt18.de-en.{field}", [text, text])
    config = {
        "corpora": [{"sacrebleu": "wmt18", "pairs": ["de-en"]}],
        "models": [{"name": "m", "engine": "recorded", "files": write("m", ["Yes", "No"])}],
    }
    environment = os.environ | {"SACREBLEU": str(tmp_path / "sacrebleu")}
    report = cli("run", write("c.yaml", config), "--out", "run", "--json", env=environment).json
    assert report["cells"][0]["scores"]["ter"]["value"] == 50


class Hub(Handler):
    """The hub's two routes for listing and downloading, over a folder."""

    COMMIT = "c0" * 20

    def do_GET(self):
        path, files = unquote(urlsplit(self.path).path), self.server.answer
        self.server.requests.append(path)
        if "/tree/" in path:
            return self.reply(
                200, [{"type": "file", "path": name, "size": len(data), "oid": "0"} for name, data in files.items()]
            )
        data = files.get(path.partition("/resolve/")[2].partition("/")[2])
        if data is None:
            return self.reply(404, b"", {"X-Error-Code": "EntryNotFound"})
        headers = {"X-Repo-Commit": self.COMMIT, "ETag": hashlib.sha1(data).hexdigest(), "Content-Length": len(data)}
        return self.reply(200, data if self.command == "GET" else b"", headers)

    do_HEAD = do_GET


@pytest.mark.lengthy
def test_a_download_takes_no_training_split_and_then_serves_a_machine_with_no_network(write, cli, tmp_path):
    files = {".gitattributes": b"*", "de-en/train-00000-of-00001.parquet": b"4 GB"}
    files["de-en/validation-00000-of-00001.parquet"] = parquet([{"translation": row} for row in ROWS])
    outputs = write("m.txt", [row["en"] for row in ROWS])
    config = write(
        "c.yaml",
        {"pairs": ["de-en"], "corpora": ["wmt19"], "models": [{"name": "m", "engine": "recorded", "files": outputs}]},
    )
    with serving(files, Hub) as hub:
        environment = os.environ | {"HF_ENDPOINT": hub.root, "HF_HOME": str(tmp_path / "hub")}
        cli("download", config, env=environment)
    assert not [path for path in hub.requests if "train" in path]
    report = cli("run", config, "--out", "run", "--json", env=environment | {"HF_HUB_OFFLINE": "1"}).json
    assert (report["cells"][0]["segments"], report["cells"][0]["scores"]["ter"]["value"]) == (60, 0)
    assert Hub.COMMIT in (tmp_path / "run" / "manifest.json").read_text()


@needs_data
def test_the_real_medical_and_bangla_text_load(write, tmp_path):
    write("med/csv/en-lt.csv", (DATA / "elrc-medical" / "en-lt.csv").read_bytes())
    medical = load("en-lt", corpus="elrc-medical", path=tmp_path / "med", limit=100, match="health|medic|patient")
    assert len({segment.source for segment in medical.segments}) == 100
    bengali, english = (lines(DATA / "banglanmt" / f"RisingNews.valid.{code}") for code in ("bn", "en"))
    rows = jsonl({"bn": one, "en": other} for one, other in zip(bengali, english, strict=True))
    write("bn/data/BanglaNMT.tar.bz2", archive({"BanglaNMT/validation.jsonl": rows}, "bz2"))
    assert texts(load("bn-en", corpus="banglanmt", path=tmp_path / "bn")) == list(zip(bengali, english, strict=True))


def test_a_pair_column_serves_both_directions_and_prefers_a_directions_own_rows(write):
    rows = ["pair,source,reference", "de-en,Ja,Yes", "fr-en,Oui,Yes"]
    assert texts(load("en-de", table=write("t.csv", rows))) == [("Yes", "Ja")]
    assert texts(load("en-de", table=write("t.csv", [*rows, "en-de,No,Nein"]))) == [("No", "Nein")]
