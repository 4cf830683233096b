"""spBLEU, the embedding similarity and the combined rank. All sentences are model-written."""

import json
import os
import subprocess
import sys

import pytest
import sentencepiece

import babelgap

WANTED = ["The bus is running late again today.", "We are walking home because it is warm.", "Nobody came."]
GIVEN = ["The bus is late again today.", "We walk home since it is warm.", "No one came."]


@pytest.mark.lengthy
def test_spbleu_equals_sacrebleus_with_the_pieces_in_its_folder(cli, write, tmp_path):
    with write("sacrebleu/models/flores200sacrebleuspm", "").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(WANTED + GIVEN), model_writer=file, vocab_size=60, model_type="bpe", minloglevel=2
        )
    environment, files = (
        os.environ | {"SACREBLEU": str(tmp_path / "sacrebleu")},
        (write("r", WANTED), write("h", GIVEN)),
    )
    command = [sys.executable, "-m", "sacrebleu", files[0], "-i", files[1], "-tok", "flores200", "-w", "6"]
    wanted = json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)["score"]
    done = cli("score", "h", "--ref", "r", "--pair", "de-en", "--metrics", "spbleu,bleu", "--json", env=environment)
    scores = done.json["systems"][0]["scores"]
    assert scores["spbleu"]["value"] == pytest.approx(wanted, abs=1e-6) != scores["bleu"]["value"]
    assert {"tok:flores200", "scorer:1"} <= set(scores["spbleu"]["signature"].split("|"))


@pytest.mark.models
def test_similarity_is_the_encoders_cosine_and_a_copy_gets_none():
    from sentence_transformers import SentenceTransformer

    name, source = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "Der Bus hat heute wieder Verspätung."
    texts = {"right": GIVEN[0], "other": GIVEN[1], "copy": source, "empty": ""}
    systems = {system: [text] for system, text in texts.items()}
    report = babelgap.score(translations=systems, sources=[source], pair="de-en", metrics="similarity", encoder=name)
    first, *others = SentenceTransformer(name).encode([source, *GIVEN[:2]], normalize_embeddings=True)
    found = [each["scores"]["similarity"]["value"] for each in report["systems"]]
    assert found == pytest.approx([first @ others[0], first @ others[1], 0, 0], abs=0.01)


def test_the_combined_rank_stretches_each_metric_and_respects_its_direction(write):
    """Gain 10, 5 and 0 become 1, 2 and 3. Loss 4, 0 and 1 become 3, 1 and 1.5."""
    rows = [
        f"{name},{id},{gain},{loss}"
        for name, gain, loss in (("a", 10, 4), ("b", 5, 0), ("c", 0, 1))
        for id in (1, 2, 3)
    ]
    options = {"scores": [write("s.csv", ["system,id,gain,loss", *rows])], "lower_is_better": ["loss"]}
    report = babelgap.compare(
        translations=dict.fromkeys("abc", GIVEN), references=WANTED, pair="de-en", combine="gain,loss", **options
    )
    assert [(name, rank["value"]) for name, rank in report["combined"]["ranks"].items()] == [
        ("b", 1.5),
        ("a", 2),
        ("c", 2.25),
    ]
    assert report["combined"]["ranks"]["b"]["ci"] == [1.5, 1.5]


def test_the_combined_ranks_of_few_segments_stay_between_first_and_last(write):
    gains = {"a": (9, 1, 6), "b": (1, 9, 5)}
    rows = [f"{name},{id},{gain},{gain}" for name, own in gains.items() for id, gain in enumerate(own, 1)]
    scores = [write("s.csv", ["system,id,gain,twin", *rows])]
    report = babelgap.compare(
        translations=dict.fromkeys("ab", GIVEN), references=WANTED, pair="de-en", combine="gain,twin", scores=scores
    )
    assert [rank["ci"] for rank in report["combined"]["ranks"].values()] == [[1, 2], [1, 2]]
