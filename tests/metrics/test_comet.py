"""On checkpoints that the official package builds and saves: a small random encoder with XLM-R's real tokenizer."""

import os
import shutil

import pytest
import torch
from transformers import AutoTokenizer, XLMRobertaConfig, XLMRobertaModel

import babelgap
from babelgap import InputError
from babelgap.engines.hub import Pins
from babelgap.scorers.neural.comet.package import package_python
from babelgap.scorers.registry import scorer_class
from tests.metrics import comet_checkpoints as comet
from tests.metrics.measured import segment_scores, statistics

pytestmark = pytest.mark.models

SAMPLES = [
    {"src": "Der Hund bellt.", "mt": "The dog barks.", "ref": "The dog is barking."},
    {"src": "Es regnet  seit Tagen. ", "mt": "", "ref": "It has rained for days."},
    {"src": "我明天坐火车去上海。", "mt": " I go by <pad> train ①\n", "ref": "Tomorrow I take the train to Shanghai."},
    {"src": "Lang.", "mt": "word " * 600 + "fatal.", "ref": "Long."},
]
TEXTS = [sample["mt"] for sample in SAMPLES], [(sample["ref"],) for sample in SAMPLES]
SOURCES = [sample["src"] for sample in SAMPLES]
TO_MARK = [
    {
        "src": "Der Hund bellt die ganze Nacht, und niemand kann schlafen.",
        "mt": "The dog sings all night, and nobody sleeps.",
    },
    {"src": "Danke sehr.", "mt": "Thanks a lot."},
    {"src": "Das Café öffnet um acht Uhr morgens.", "mt": "The café ☕ closes at eight in the morning."},
]
SMALL = {"hidden_sizes": [48, 16]}
CHECKPOINTS = {
    "sparsemax": {"layer_transformation": "sparsemax", "layer_norm": False},
    "softmax": {"layer_transformation": "softmax", "layer_norm": True, "final_activation": "Sigmoid"},
    "patched": {"layer_transformation": "sparsemax", "layer_norm": False},
    "max-pooled": {"pool": "max"},
    "kiwi": {"kind": "unified_metric", "input_segments": ["mt", "src"], "word_layer": 2},
    "xcomet": {"kind": "xcomet_metric", "word_layer": 2},
}


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    try:
        package_python("This test")
    except InputError as error:
        pytest.skip(str(error))
    home = tmp_path_factory.mktemp("comet")
    tokenizer = Pins().model("FacebookAI/xlm-roberta-base").small_files()
    sizes = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 32}
    # With some weights the package marks no span in a segment, and the test of spans would compare nothing there.
    torch.manual_seed(1)
    XLMRobertaModel(XLMRobertaConfig.from_pretrained(tokenizer, initializer_range=0.3, **sizes)).save_pretrained(
        home / "encoder"
    )
    for name in ("tokenizer.json", "tokenizer_config.json", "sentencepiece.bpe.model"):
        shutil.copy(tokenizer / name, home / "encoder")
    assert AutoTokenizer.from_pretrained(home / "encoder").pad_token_id == 1
    more = {"xcomet": {"encoder_model": "XLM-RoBERTa"}}
    comet.official(
        *(
            comet.build(home / name, home / "encoder", **SMALL, **own, **more.get(name, {}))
            for name, own in CHECKPOINTS.items()
        )
    )
    hparams = home / "patched" / "hparams.yaml"
    hparams.write_text(hparams.read_text().replace("sparsemax", "sparsemax_patch"))
    systems = {"xcomet": [SAMPLES, TO_MARK]}
    comet.official(*(comet.score(home / name, systems.get(name, [SAMPLES])) for name in CHECKPOINTS))
    return home


def expected(folder):
    """The package's scores of all but the last sample. It cuts that one short, and babelgap scores it in parts."""
    return pytest.approx(comet.result(folder)["scores"][0][:-1], abs=1e-4)


@pytest.mark.parametrize("name", ["sparsemax", "softmax", "patched"])
def test_regression_checkpoints_agree_with_the_package(models, name):
    found = statistics("comet", *TEXTS, sources=SOURCES, comet_model=str(models / name))
    assert (scorer_class("comet", {}).version, found[:-1, 0].tolist()) == (2, expected(models / name))
    assert found[:, 2].tolist() == [0, 0, 0, 1]
    assert found[:, 0].std() > 0.005


def test_the_checkpoints_can_tell_sparsemax_from_softmax(models):
    assert comet.result(models / "patched")["scores"][0][:-1] != expected(models / "sparsemax")


def test_a_setting_that_is_not_implemented_is_refused_and_the_package_scores_it(models):
    options = {"sources": SOURCES, "comet_model": str(models / "max-pooled")}
    with pytest.raises(InputError, match=r"pool to 'max'.*--comet-package"):
        statistics("comet", *TEXTS, **options)
    assert segment_scores("comet", *TEXTS, comet_package=True, **options)[:-1] == expected(models / "max-pooled")


def test_cometkiwi_needs_no_reference(models):
    found = statistics("comet", TEXTS[0], [()] * 4, sources=SOURCES, comet_model=str(models / "kiwi"))
    assert found[:-1, 0].tolist() == expected(models / "kiwi")
    assert found[:, 2].tolist() == [0, 0, 0, 1]


def test_xcomet_runs_through_the_package(models):
    assert segment_scores("comet", *TEXTS, sources=SOURCES, comet_model=str(models / "xcomet"))[:-1] == expected(
        models / "xcomet"
    )


def test_xcomets_spans_are_the_packages(models):
    texts = {"sources": [each["src"] for each in TO_MARK], "translations": [each["mt"] for each in TO_MARK]}
    report = babelgap.find_errors(**texts, pair="de-en", types="number", comet_model=str(models / "xcomet"))
    official = comet.result(models / "xcomet")["spans"][1]
    assert all(official)
    assert [
        [(each["type"], each["span"]["start"], each["span"]["end"], each["severity"]) for each in segment["errors"]]
        for segment in report["segments"]
    ] == [[("mistranslation", each["start"], each["end"], each["severity"]) for each in spans] for spans in official]
    with pytest.raises(InputError, match="marks no errors"):
        babelgap.find_errors(**texts, pair="de-en", types="number", comet_model=str(models / "kiwi"))


def test_several_references_give_the_mean(models):
    references = [("One.",), ("Another one.",), ("One.", "Another one.")]
    found = segment_scores(
        "comet", ["One"] * 3, references, sources=["Eins"] * 3, comet_model=str(models / "sparsemax")
    )
    assert found[2] == pytest.approx((found[0] + found[1]) / 2, abs=1e-6)


def test_missing_texts_are_named(models):
    options = {"translations": ["a"], "pair": "de-en", "metrics": "comet", "comet_model": str(models / "softmax")}
    with pytest.raises(InputError, match="needs the source"):
        babelgap.score(references=["b"], **options)
    with pytest.raises(InputError, match="needs a reference"):
        babelgap.score(sources=["b"], **options)


def test_comet_is_a_stage_of_a_run(models, write, tmp_path):
    for side in ("src", "ref", "mt"):
        write(f"{side}.txt", [SAMPLES[0][side]])
    config = {
        "pairs": ["de-en"],
        "corpora": [{"files": {"de": "src.txt", "en": "ref.txt"}}],
        "models": [{"name": "m", "engine": "recorded", "files": "mt.txt"}],
        "metrics": ["comet"],
        "scoring": {"comet_model": models / "sparsemax"},
    }
    cell = babelgap.run(write("sweep.yaml", config), out=tmp_path / "run")["cells"][0]
    assert cell["scores"]["comet"]["value"] == pytest.approx(
        comet.result(models / "sparsemax")["scores"][0][0], abs=1e-4
    )


class MakesAFolder:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


@pytest.mark.parametrize("package", [False, True])
def test_a_checkpoint_cannot_run_code(models, tmp_path, package):
    folder = shutil.copytree(models / "softmax", tmp_path / "model")
    torch.save({"hyper_parameters": MakesAFolder(tmp_path / "ran")}, folder / "checkpoints" / "model.ckpt")
    with pytest.raises(babelgap.BabelgapError, match=r"run code|COMET package failed"):
        statistics("comet", *TEXTS, sources=SOURCES, comet_model=str(folder), comet_package=package)
    assert not (tmp_path / "ran").exists()


def test_without_the_package_the_message_gives_the_command(models, own_cache, monkeypatch):
    monkeypatch.delenv("BABELGAP_COMET_PYTHON", raising=False)
    with pytest.raises(InputError, match="babelgap comet setup"):
        statistics("comet", *TEXTS, sources=SOURCES, comet_model=str(models / "kiwi"))
