"""Work on several cards, which are pretended here, and `doctor`."""

import math
import os
from types import SimpleNamespace

import pytest
import torch

import babelgap
from babelgap import InputError, WorkError
from babelgap.doctor import tiny_models
from babelgap.engines.base import Decoding, Message, Request
from babelgap.engines.hub import Pins
from babelgap.engines.registry import open_engine
from babelgap.engines.settings import TransformersSettings
from babelgap.scorers.neural.comet.worker import Predictor
from tests.sweep.watching import start, wait_for, workers


@pytest.mark.lengthy
def test_scoring_on_two_cards_equals_scoring_on_one_although_a_worker_is_killed(sweep, write, tmp_path):
    scoring = {"bertscore_model": str(tiny_models.encoder(tmp_path)), "bertscore_layer": 1}
    config = sweep(metrics=["bertscore", "chrf"], scoring=scoring)
    process = start(config, "--out", tmp_path / "two", env=os.environ | {"CUDA_VISIBLE_DEVICES": "0,1"})
    scorers = wait_for(lambda: len(found := workers(tmp_path / "two" / "logs" / "Scoring")) == 2 and found)
    assert {worker.environ()["CUDA_VISIBLE_DEVICES"] for worker in scorers} == {"0", "1"}
    scorers[0].kill()
    assert process.wait() == 0, process.stderr.read()
    on_one = babelgap.run(config, out=tmp_path / "one")
    on_two = babelgap.run(config, out=tmp_path / "two")
    assert [cell["scores"] for cell in on_two["cells"]] == [cell["scores"] for cell in on_one["cells"]]
    assert [cell["reused"] for cell in on_two["cells"]] == [40, 40]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ({"device": "cuda:0", "gpus": 2}, "is one device"),
        ({"device": "cpu", "gpus": 2}, "is one device"),
        ({"engine": "ctranslate2", "gpus": 2}, "keeps a model on one card"),
    ],
)
def test_a_request_for_cards_that_cannot_be_met_is_refused_at_once(sweep, model, message):
    with pytest.raises(InputError, match=message):
        babelgap.plan(sweep([{"model": "m", "engine": "transformers"} | model]))


def test_outside_a_sweep_too_many_cards_are_refused_before_the_model_is_fetched():
    with pytest.raises(InputError, match="needs 999 GPUs"):
        open_engine(TransformersSettings(model="nowhere/none", gpus=999), Pins())


def test_a_model_that_does_not_fit_its_card_says_what_to_do(tmp_path, monkeypatch):
    def load(*_, **__):
        raise torch.OutOfMemoryError("CUDA out of memory")

    monkeypatch.setattr("babelgap.engines.local.transformers_engine.from_pretrained", load)
    with pytest.raises(InputError, match="Raise `gpus`"):
        open_engine(TransformersSettings(model=str(tiny_models.generator(tmp_path))), Pins())


def test_the_comet_worker_halves_its_batch_and_keeps_it_low():
    sizes = []

    def predict(samples, batch_size, **_):
        sizes.append(batch_size)
        if batch_size > 4:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return samples

    predictor = Predictor(SimpleNamespace(predict=predict), {})
    assert [predictor.predict(["a"]), predictor.predict(["b"]), sizes] == [["a"], ["b"], [16, 8, 4, 4]]


def overflowing(folder):
    from safetensors.torch import load_file, save_file

    weights = load_file(folder / "model.safetensors")
    weights = {name: weight * math.inf if "norm" in name.lower() else weight for name, weight in weights.items()}
    save_file(weights, folder / "model.safetensors", {"format": "pt"})
    return str(folder)


@pytest.mark.lengthy
@pytest.mark.parametrize("beams", [1, 2])
def test_a_generator_that_overflows_is_stopped(tmp_path, beams):
    engine = open_engine(TransformersSettings(model=overflowing(tiny_models.generator(tmp_path))), Pins())
    with pytest.raises(WorkError, match="overflowed"):
        list(engine.generate([Request("1", (Message("user", "Hi"),), 4, Decoding(beams=beams), passage="Hi")]))


@pytest.mark.lengthy
@pytest.mark.parametrize("metric", ["bertscore", "similarity"])
def test_a_scorer_that_overflows_is_stopped(tmp_path, metric):
    model = overflowing(tiny_models.encoder(tmp_path))
    options = {"bertscore_model": model, "bertscore_layer": 1, "encoder": model, "metrics": metric, "pair": "de-en"}
    with pytest.raises(WorkError, match="overflowed"):
        babelgap.score(translations=["Yes"], references=["Yes"], sources=["Ja"], **options)


@pytest.mark.lengthy
def test_doctor_passes_here(cli):
    outcomes = {check["name"]: check["outcome"] for check in cli("doctor", "--json").json["checks"]}
    assert {outcomes[name] for name in ("cache", "pytorch", "transformers", "comet", "bertscore", "metricx")} == {
        "pass"
    }


@pytest.mark.lengthy
@pytest.mark.skipif(torch.cuda.is_available(), reason="the faults are planted on a machine with no GPU")
def test_doctor_names_the_cause_of_each_planted_fault(cli, write, tmp_path):
    write("bin/nvidia-smi", ["#!/bin/sh", "echo 'Driver/library version mismatch'", "exit 18"]).chmod(0o755)
    write("bin/python", ["#!/bin/sh", "echo 'No module named comet' >&2", "exit 1"]).chmod(0o755)
    write("lib/ctranslate2.py", ["import os", "os.write(2, b'\\nIllegal instruction')", "os._exit(132)"])
    write("lib/vllm.py", ["raise ImportError('libcudart.so.13: cannot open shared object file')"])
    planted = {
        "PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}",
        "PYTHONPATH": str(tmp_path / "lib"),
        "CUDA_VISIBLE_DEVICES": "0",
        "BABELGAP_COMET_PYTHON": str(tmp_path / "bin" / "python"),
        "BABELGAP_CACHE": str(write("a-file", "") / "cache"),
    }
    checks = cli("doctor", "--json", code=1, env=os.environ | planted).json["checks"]
    causes = {
        "cache": "Set BABELGAP_CACHE",
        "driver": "version mismatch",
        "pytorch": "can use 0 of 1 GPUs",
        "comet package": "No module named comet",
        "ctranslate2": "status 132. Illegal instruction",
        "vllm": "libcudart.so.13",
    }
    failed = {check["name"]: check["detail"] for check in checks if check["outcome"] == "fail"}
    assert failed.keys() == causes.keys()
    assert [name for name, cause in causes.items() if cause not in failed[name]] == []
