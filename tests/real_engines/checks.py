"""The checks that need vLLM itself. test_real_engines.py runs them in its environment."""

import inspect
import json
from dataclasses import fields, replace

import pandas as pd
import pytest
import vllm
from vllm.sampling_params import SamplingParams, StructuredOutputsParams

import babelgap
from babelgap.engines.hub import Pins
from babelgap.engines.registry import open_engine
from babelgap.engines.remote.endpoint import EndpointEngine
from babelgap.engines.settings import EndpointSettings, VllmSettings
from tests.engines import adapters, tiny_models, vllm_stand_in
from tests.engines.generating import SMOL, PlainGenerate, replies, requests_for, texts
from tests.public_data import needs_data, wmt24
from tests.real_engines.running import llama_server, vllm_server

SENTENCES = ["The cat sleeps.", "We will travel to Berlin by train tomorrow morning.", "Thank you very much."]
SCHEMA = {"type": "object", "properties": {"biased": {"type": "boolean"}}, "required": ["biased"]}
SCHEMA |= {"additionalProperties": False}


def test_the_stand_in_takes_only_what_vllm_takes():
    def names(thing):
        return set(inspect.signature(thing).parameters)

    assert names(vllm_stand_in.LLM) <= names(vllm.LLM) | {field.name for field in fields(vllm.EngineArgs)}
    assert names(vllm_stand_in.LLM.generate) <= names(vllm.LLM.generate)
    for real in (SamplingParams, StructuredOutputsParams, vllm.CompletionOutput):
        assert names(getattr(vllm_stand_in, real.__name__)) <= names(real)


@pytest.mark.parametrize(("profile", "server"), [("vllm", vllm_server), ("llama.cpp", llama_server)])
def test_a_server_translates_follows_a_schema_and_refuses_what_is_too_long(tmp_path, profile, server):
    requests = requests_for(SENTENCES, max_tokens=24)
    with server(tmp_path) as url:
        engine = EndpointEngine(EndpointSettings(model=SMOL, base_url=url, profile=profile))
        assert texts(engine, requests) == PlainGenerate(SMOL).texts(requests, 1)
        assert json.loads(texts(engine, [replace(requests[0], json_schema=SCHEMA)])[0])["biased"] in (True, False)
        assert replies(engine, requests_for(["word " * 5000], max_tokens=8))[0].finish == "too_long"
        assert replies(engine, requests_for(SENTENCES[1:2], max_tokens=2))[0].finish == "length"


@needs_data
def test_one_sweep_runs_a_model_on_three_engines(write, tmp_path):
    files = {"en": wmt24("sources", "en-de"), "de": wmt24("references", "en-de.refA")}
    corpus = {"files": {code: write(f"{code}.txt", lines) for code, lines in files.items()}}
    with llama_server(tmp_path) as url:
        models = [{"name": name, "engine": name} for name in ("transformers", "vllm")]
        models.append({"name": "llama.cpp", "profile": "llama.cpp", "base_url": url, "timeout": 1200})
        config = {"pairs": "en-de", "corpora": corpus | {"limit": 100, "sample": "random"}, "models": models}
        config |= {"bias": "default", "defaults": {"model": SMOL, "dtype": "float32", "enforce_eager": True}}
        config["defaults"] |= {"trial": False, "max_tokens": 128}  # the model is too small for German, and loops
        for shard in (1, 2, 3):  # one at a time, since all three share this machine's cores
            babelgap.run(write("sweep.yaml", config), out=tmp_path / "run", shard=f"{shard}/3")
    report = babelgap.run(tmp_path / "sweep.yaml", out=tmp_path / "run")
    assert report["failures"] == []
    assert all(cell["segments"] == 100 and cell["scores"] and cell["bias"] for cell in report["cells"])
    assert "llama.cpp" in (tmp_path / "run" / "site" / "data.js").read_text()
    own, *others = (pd.read_parquet(tmp_path / "run" / c["folder"] / "translations.parquet") for c in report["cells"])
    same = [int((other["text"] == own["text"]).sum()) for other in others]
    assert same[0] >= 90 and same[1] >= 80, same


def test_the_quality_judge_runs_on_llama_cpp(tmp_path):
    texts = ["Die Katze schläft.", "Wir fahren morgen.", "Vielen Dank."]
    with llama_server(tmp_path) as url, pytest.MonkeyPatch.context() as patch:
        patch.setenv("BABELGAP_CACHE", str(tmp_path))
        judge = {
            "model": SMOL,
            "profile": "llama.cpp",
            "base_url": url,
            "max_tokens": 250,
            "temperature": 0.5,
            "tries": 3,
        }
        report = babelgap.score(translations=texts, sources=SENTENCES, pair="en-de", metrics="esa", judge=judge)
    score = report["systems"][0]["scores"]["esa"]
    assert 0 <= score["value"] <= 100 and score.get("unscored", 0) < 3


def test_an_adapter_gives_what_its_merged_model_gives(tmp_path):
    adapters.train(tmp_path)
    settings = VllmSettings(model=SMOL, adapter=str(tmp_path / "checkpoint-12"), dtype="bfloat16", enforce_eager=True)
    requests = requests_for(list(adapters.PAIRS), pair="en-de", max_tokens=6)
    merged = PlainGenerate(str(tmp_path / "merged")).texts(requests, 1)
    assert texts(open_engine(settings, Pins()), requests) == merged != PlainGenerate(SMOL).texts(requests, 1)


def test_phi_with_longrope_gives_what_transformers_gives(tmp_path):
    rope = {"rope_type": "longrope", "short_factor": [1.0] * 32, "long_factor": [9.0] * 32, "rope_theta": 1e4}
    sizes = {"max_position_embeddings": 16384, "original_max_position_embeddings": 512, "rope_parameters": rope}
    folder = tiny_models.causal(tmp_path, "Phi3", hidden_size=128, initializer_range=0.2, **sizes)
    engine = open_engine(VllmSettings(model=folder, dtype="float32", enforce_eager=True), Pins())
    requests = requests_for(SENTENCES, max_tokens=8)
    assert texts(engine, requests) == PlainGenerate(folder).texts(requests, 1)
    assert json.loads(texts(engine, [replace(requests[0], json_schema={"enum": [1, 2]})])[0]) in (1, 2)
