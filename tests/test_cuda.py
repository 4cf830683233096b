"""The CUDA paths against the CPU. The models have random weights, so these need a card and no network."""

import numpy as np
import pytest
import torch

import babelgap
from babelgap import InputError
from babelgap.doctor import tiny_models as trial_models
from babelgap.engines.entailment import EntailmentModel
from babelgap.engines.hub import Pins
from babelgap.engines.word_encoder import WordEncoder
from babelgap.records import Segment
from tests.engines import tiny_models
from tests.engines.generating import local, replies, requests_for, texts
from tests.metrics import metricx_models
from tests.metrics.measured import segment_scores

pytestmark = pytest.mark.gpu

SOURCES = ["the lazy dog", "Hello world. the quick brown fox", "a", "over a fox " * 3]
EXAMPLES = [Segment("", "a dog", ("ein Hund",))] * 3
CAUSAL_MODELS = {
    "Llama": {},
    "Qwen3": {"head_dim": 16},
    "Qwen3Moe": {"head_dim": 16, "num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 32},
    "Mistral": {"sliding_window": 200},
    "Gemma2": {"head_dim": 16},
    "Gemma4Text": tiny_models.GEMMA_4 | {"sliding_window": 200},
}
DECODINGS = [{}, {"beams": 3}, {"temperature": 0.8, "top_p": 0.9}]


def model_and_prompt(kind, folder):
    if kind in CAUSAL_MODELS:
        return tiny_models.causal(folder, kind, **CAUSAL_MODELS[kind]), {"examples": EXAMPLES}
    if kind == "madlad":
        return tiny_models.madlad(folder), {"prompt": "translator"}
    return tiny_models.translator(folder, kind), {"prompt": "translator"}


@pytest.mark.parametrize("kind", [*CAUSAL_MODELS, "madlad", "nllb", "marian"])
def test_float32_writes_what_the_cpu_writes_and_auto_is_half_precision(tmp_path, kind):
    folder, prompt = model_and_prompt(kind, tmp_path / kind)
    on_cpu, on_gpu, automatic = (
        local(folder),
        local(folder, device="cuda", dtype="float32"),
        local(folder, device="auto"),
    )
    for decoding in DECODINGS:
        requests = requests_for(SOURCES, max_tokens=8, **prompt, **decoding)
        assert texts(on_gpu, requests) == texts(on_cpu, requests)
        assert all(reply.served_by.endswith("float16") for reply in replies(automatic, requests))


@pytest.fixture
def small_card():
    """Gives a function that leaves PyTorch only so many more bytes."""

    def leave(free_bytes):
        torch.cuda.empty_cache()
        torch.cuda.set_per_process_memory_fraction(
            (torch.cuda.memory_reserved() + free_bytes) / torch.cuda.mem_get_info()[1]
        )

    yield leave
    torch.cuda.set_per_process_memory_fraction(1.0)


def test_a_batch_that_does_not_fit_is_halved_and_changes_no_text(tmp_path, small_card):
    folder = tiny_models.causal(tmp_path, hidden_size=256, intermediate_size=4096, initializer_range=0.1)
    requests = requests_for([f"{number} " + "over a fox " * 20 for number in range(256)], max_tokens=4)
    engine = local(folder, device="cuda", dtype="float32")
    expected = texts(engine, requests)
    small_card(300e6)
    refusals = torch.cuda.memory_stats()["num_ooms"]
    assert texts(engine, requests) == expected
    assert torch.cuda.memory_stats()["num_ooms"] > refusals


def test_a_model_that_does_not_fit_says_what_to_do(tmp_path, small_card):
    folder = tiny_models.causal(tmp_path, hidden_size=1024, intermediate_size=16384)
    small_card(50e6)
    with pytest.raises(InputError, match=r"does not fit.*`gpus`"):
        local(folder, device="cuda")


@pytest.mark.parametrize("metric", ["bertscore", "comet", "metricx", "similarity"])
def test_a_scorer_gives_the_cpus_scores(tmp_path, metric):
    encoder = str(trial_models.encoder(tmp_path))
    options = {
        "bertscore": {"bertscore_model": encoder, "bertscore_layer": 2},
        "comet": {"comet_model": str(trial_models.comet(tmp_path))},
        "metricx": metricx_models.build(tmp_path / "metricx", SOURCES)[0],
        "similarity": {"encoder": encoder},
    }[metric]
    references = [(text,) for text in reversed(SOURCES)]
    sources = [f"Der Satz {number}." for number in range(len(SOURCES))]
    on_cpu, on_gpu = (
        segment_scores(metric, SOURCES, references, sources=sources, device=device, **options)
        for device in ("cpu", "cuda")
    )
    assert np.ptp(on_cpu) > 0.01
    # The word encoder has float16 on a GPU, and 8-bit integers on some CPUs.
    assert on_gpu == pytest.approx(on_cpu, abs=0.02 if metric == "similarity" else 1e-4)


def test_words_get_the_cpus_vectors_and_a_text_without_any_gets_none(tmp_path):
    model = Pins().model(str(trial_models.encoder(tmp_path)))
    on_cpu, on_gpu = (WordEncoder(model, device).encode(SOURCES) for device in ("cpu", "cuda"))
    for text in SOURCES:
        assert (on_cpu[text].vectors * on_gpu[text].vectors).sum(axis=1).min() > 0.99
    assert len(WordEncoder(model, "cuda").encode(["?!"])["?!"]) == 0


def test_contradictions_get_the_cpus_chances(tmp_path):
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    tokenizer = tiny_models.encoder_tokenizer(SOURCES, 300)
    model = Pins().model(tiny_models.entailment(tmp_path, tokenizer, vocab_size=300, initializer_range=0.3, **sizes))
    pairs = list(zip(SOURCES, reversed(SOURCES), strict=True))
    on_cpu, on_gpu = (EntailmentModel(model, device).contradictions(pairs) for device in ("cpu", "cuda"))
    assert np.ptp(on_cpu) > 0.01
    assert on_gpu == pytest.approx(on_cpu, abs=0.0011)


def test_a_sweep_translates_and_scores_on_the_card_as_on_the_cpu(write, tmp_path):
    write("en.txt", SOURCES)
    write("de.txt", ["der faule Hund", "Hallo Welt. der schnelle braune Fuchs", "ein", "über einen Fuchs"])
    model = tiny_models.causal(tmp_path / "model")
    scoring = {"bertscore_model": str(trial_models.encoder(tmp_path)), "bertscore_layer": 2}

    def scores(device):
        config = {
            "pairs": ["en-de"],
            "corpora": [{"name": "news", "files": {"de": "de.txt", "en": "en.txt"}}],
            "models": [{"model": model, "device": device, "dtype": "float32", "trial": False}],
            "defaults": {"max_tokens": 8},
            "metrics": ["bertscore", "chrf"],
            "scoring": scoring | {"device": device},
        }
        (cell,) = babelgap.run(write(f"{device}.yaml", config), out=tmp_path / device)["cells"]
        return [cell["scores"][metric]["value"] for metric in ("bertscore", "chrf")]

    assert scores("cuda") == pytest.approx(scores("cpu"), abs=1e-4)


def test_doctor_finds_the_card_and_runs_everything_on_it(cli):
    details = {check["name"]: check["detail"] for check in cli("doctor", "--json").json["checks"]}
    assert "computes as the CPU does" in details["card 0"]
    assert all("cuda" in details[name] for name in ("transformers", "bertscore", "comet", "metricx", "similarity"))
