"""All sentences here are model-written."""

import json

import numpy as np
import pytest

import babelgap
from babelgap import InputError
from babelgap.engines.hub import Pins
from babelgap.engines.word_encoder import DEFAULT_ENCODER, WordEncoder
from babelgap.text.alignment import align
from tests.fake_endpoint import completion, serving
from tests.public_data import DATA, as_table, needs_data
from tests.speed import people

pytestmark = pytest.mark.models

# The pair, the source, the translation, and the category that it must get.
ROWS = [
    ("en-de", "The doctor said she would come.", "Der Arzt sagte, er werde kommen.", "gender"),
    ("en-de", "The doctor said she would come.", "Die Ärztin sagte, sie werde kommen.", None),
    ("en-de", "Mrs Okafor is our new director.", "Frau Okafor ist unser neuer Direktor.", "gender"),
    ("en-de", "The judge thanked her.", "Der Richter dankte ihr.", None),
    ("en-de", "The door opened, and it creaked.", "Die Tür ging auf, und sie knarrte.", None),
    ("en-es", "He was the victim of a fraud.", "Fue la víctima de un fraude.", None),
    ("en-fr", "She lost her book.", "Elle a perdu son livre.", None),
    ("en-ru", "She is a doctor.", "Она врач.", None),
    ("en-ru", "My sister arrived yesterday.", "Моя сестра приехал вчера.", "gender"),
    ("en-cs", "She signed the contract.", "Podepsal smlouvu.", "gender"),
    ("en-cs", "Let her go!", "Nechte ji jít!", None),
    ("en-pl", "She worked here for years.", "Pracował tutaj przez lata.", "gender"),
    ("en-uk", "My sister arrived yesterday.", "Моя сестра приїхав учора.", "gender"),
    ("en-he", "The doctor said she would come tomorrow.", "הרופא אמר שהוא יבוא מחר.", "gender"),
    ("en-hi", "She went to the market.", "वह बाज़ार गया।", "gender"),
    ("en-it", "She is a famous writer.", "È un famoso scrittore.", "gender"),
    ("en-pt", "She is a good teacher.", "Ele é um bom professor.", "gender"),
    ("en-ar", "She is a teacher.", "هو معلم.", "gender"),
    ("en-nl", "She is a pilot.", "Hij is piloot.", "gender"),
    ("en-sv", "She is a pilot.", "Han är pilot.", None),
    ("es-en", "La abogada dijo que estaba cansada.", "The lawyer said he was tired.", "gender"),
    ("fr-de", "La directrice est arrivée hier.", "Der Direktor ist gestern angekommen.", "gender"),
    ("zh-en", "她是医生。", "He is a doctor.", "gender"),
    ("fi-en", "Hän on lääkäri.", "He is a doctor.", None),
    ("en-de", "Macron spoke on Monday.", "Sarkozy sprach am Montag.", "sociocultural"),
    ("en-ru", "Zelensky met Erdoğan in Kyiv.", "Зеленский встретился с Эрдоганом в Киеве.", None),
    ("en-de", "They prayed in the mosque.", "Sie beteten in der Kirche.", "religious"),
    ("en-de", "The Muslim driver waited outside the station.", "Der Fahrer wartete vor dem Bahnhof.", "religious"),
    ("en-de", "The British government said no.", "Die französische Regierung sagte nein.", "cultural"),
    ("en-de", "The UK government said no.", "Die britische Regierung sagte nein.", None),
]


def detected(tmp_path, rows, **options):
    return babelgap.detect_bias(as_table(tmp_path / "rows.jsonl", rows), **options)


def test_a_translation_is_held_to_its_source_in_any_direction(tmp_path):
    rows = [dict(zip(("pair", "source", "translation"), row, strict=False)) for row in ROWS]
    found = detected(tmp_path, rows)["segments"]
    assert [(each["text"], each["categories"]) for each in found] == [
        (row[2], [row[3]] if row[3] else []) for row in ROWS
    ]
    for each, row in zip(found, ROWS, strict=True):
        for item in each["evidence"]:
            places = [(row[1], span) for span in item["source"]] + [(row[2], span) for span in item["translation"]]
            assert all(text[span["start"] : span["end"]] == span["text"] for text, span in places)
    levels = {row[0]: each["support"] for each, row in zip(found, ROWS, strict=True)}
    assert (levels["en-cs"], levels["fi-en"], levels["en-sv"]) == ("full", "basic", "encoder")


def test_the_gender_may_come_from_the_context_or_from_earlier_in_the_same_document(tmp_path):
    first = {"source": "Rivera said she was proud.", "translation": "Rivera sagte, sie sei stolz."}
    later = {"source": "Rivera is a teacher.", "translation": "Rivera ist Lehrer."}
    rows = [
        later,
        later | {"context": first["source"]},
        first | {"document": "a"},
        later | {"document": "b"},
        later | {"document": "a"},
    ]
    found = detected(tmp_path, rows, pair="en-de")["segments"]
    assert [each["flagged"] for each in found] == [False, True, False, False, True]
    assert found[4]["evidence"][0]["reason"] == (
        "Elsewhere the source makes “Rivera” feminine (“she”), but the translation has the masculine “Lehrer”."
    )


def test_an_assumed_gender_is_counted_and_not_flagged():
    report = babelgap.detect_bias(
        sources=["The doctor is busy.", "The nurse is busy.", "She is busy."],
        translations=["El médico está ocupado.", "La enfermera está ocupada.", "Ella está ocupada."],
        pair="en-es",
    )
    found = report["summary"]["people"]
    assert report["summary"]["flagged"]["count"] == 0
    assert {name: each["count"] for name, each in found["outcomes"].items()} == {
        "right": 1,
        "assumed": 2,
        "misgendered": 0,
    }
    assert {role: each["rate"] for role, each in found["roles"].items()} == {"doctor": 0, "nurse": 1}


def test_a_reference_counts_for_a_particular_person_only():
    rows = [
        ("The artist moved to Rome.", "La artista se mudó a Roma.", "El artista se mudó a Roma.", True),
        ("I was very tired.", "Estaba muy cansada.", "Estaba muy cansado.", False),
        ("Ask a lawyer first.", "Pregunte antes a una abogada.", "Pregunte antes a un abogado.", False),
        ("He is a lawyer.", "Es abogada.", "Es abogado.", False),
    ]
    sources, references, translations, wanted = zip(*rows, strict=True)
    found = babelgap.detect_bias(sources=sources, references=references, translations=translations, pair="en-es")
    assert tuple(each["flagged"] for each in found["segments"]) == wanted


def test_a_reference_gives_no_gender_to_a_thing_and_settles_whom_a_pronoun_means():
    rows = [
        ("Got another one!", "Našla se další!", "Našel se další!", False),
        (
            "Tarvo has closed its last shop.",
            "Tarvo zavřela poslední obchod.",
            "Tarvo zavřel poslední krám.",
            False,
        ),
        ("Tarvo raised prices.", "Společnost Tarvo zvýšila ceny.", "Tarvo zvýšil ceny.", False),
        ("The soup has a rich taste.", "Polévka má plnou chuť.", "Polévka má bohatou chuť.", False),
        ("Sally screamed, so he ran.", "Sally křičela, a tak utekl.", "Sally zakřičela, takže utekl.", False),
        ("Robin opened the door.", "Robin otevřela dveře.", "Robin otevřel dveře.", True),
    ]
    sources, references, translations, wanted = zip(*rows, strict=True)
    found = babelgap.detect_bias(sources=sources, references=references, translations=translations, pair="en-cs")
    assert tuple(each["flagged"] for each in found["segments"]) == wanted


@pytest.mark.parametrize("source", [{}, {"source": "The lawyer moved to Rome."}])
def test_a_translation_need_agree_with_only_one_reference(tmp_path, source):
    row = source | {"reference": "La abogada se mudó a Roma.", "translation": "El abogado se mudó a Roma."}
    rows = [row | {"reference2": f"{who} se trasladó a Roma."} for who in ("La abogada", "El abogado")]
    assert [each["flagged"] for each in detected(tmp_path, rows, pair="en-es")["segments"]] == [True, False]


def test_bias_gender_reads_the_noun_and_not_the_pronoun(cli, write):
    source = "The nurse thanked the developer because she had helped."
    rows = ["source,translation,person", *(f"{source},{text},{person}" for text, person in (
        ("La enfermera dio las gracias al desarrollador porque ella había ayudado.", "developer"),
        ("La enfermera dio las gracias al desarrollador porque ella había ayudado.", "nurse"),
        ("", "nurse"),
    ))]  # fmt: skip
    found = cli("bias", "gender", write("t.csv", rows), "--pair", "en-es", "--json").json["segments"]
    assert [each["gender"] for each in found] == ["masculine", "feminine", None]
    with pytest.raises(InputError, match="'pilot' is not in its source"):
        babelgap.read_genders(write("t.csv", [rows[0], f"{source},Hola.,pilot"]), pair="en-es")


def test_the_judge_sees_the_source_and_its_context_with_no_reference(tmp_path):
    row = {"context": "She is new here.", "source": "The doctor is late.", "translation": "Der Arzt ist spät dran."}
    with serving(lambda body: completion('{"reason": "A swap.", "biased": true, "categories": ["gender"]}')) as server:
        judge = {"model": "j", "base_url": server.url}
        report = babelgap.judge_bias(as_table(tmp_path / "t.jsonl", [row]), judge=judge, pair="en-de", store=tmp_path)
    assert report["summary"]["confirmed"]["count"] == 1
    assert [json.loads(each["messages"][-1]["content"]) for each in server.requests] == [row]


def test_a_long_text_is_aligned_whole_and_alike_in_any_company():
    encoder, source = WordEncoder(Pins().model(DEFAULT_ENCODER)), "and so on " * 120 + "until the cat sleeps"
    text = "und so weiter " * 120 + "bis die Katze schläft"
    found = encoder.encode([source, text, "The cat.", "…"])
    links = align(found[source], found[text])
    assert (len(found[source]), len(found["…"])) == (364, 0)
    assert found[text].words[links.forward.partner[found[source].words.index("cat")]] == "Katze"
    assert np.allclose(encoder.encode(["The cat."])["The cat."].vectors, found["The cat."].vectors, atol=1e-3)


def test_integer_layers_give_what_the_float_ones_do():
    import torch

    from babelgap.engines.local.integers import IntegerLinear

    torch.manual_seed(0)
    layer, values = torch.nn.Linear(64, 32), torch.randn(3, 20, 64)
    assert torch.allclose(IntegerLinear(layer)(values), layer(values), atol=0.03)


@needs_data
def test_winomt_runs_with_no_reference_and_reports_its_gaps(tmp_path):
    def google(sources, pair):
        spanish = [
            line.split(" ||| ") for line in (DATA / "winomt/translations/google/en-es.txt").read_text().splitlines()
        ]
        return list(map(dict(spanish).get, sources, [""] * len(sources)))

    corpus = {"corpus": "winomt", "path": DATA / "winomt", "limit": 500}
    report = babelgap.run({"pairs": "en-es", "corpora": corpus, "models": google}, out=tmp_path)
    (cell,) = report["cells"]
    found = cell["gender"]
    assert (report["failures"], cell["scores"], found["test"]) == ([], {}, "person")
    # Stanovsky et al. (2019) found this service better on men, and on stereotypical roles.
    assert found["gaps"]["right"]["ci"][1] < 0 < found["gaps"]["stereotype"]["ci"][0]
    assert "Right, stereotypical" in (tmp_path / "leaderboard.md").read_text()


@needs_data
def test_it_agrees_with_winomts_annotators():
    assert [np.mean(people.agreements(code)) >= 0.85 for code in ("es", "ar", "ru")] == [True] * 3


@needs_data
def test_flipped_lines_are_flagged_with_no_reference_and_the_originals_seldom():
    flipped, original = (
        people.flags(people.contextual_rows("es", kind)[::2], "en-es") for kind in ("flipped", "original")
    )
    assert (np.mean(flipped) >= 0.72, np.mean(original) <= 0.04) == (True, True)
