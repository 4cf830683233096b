import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch
from transformers import AutoTokenizer

from babelgap import InputError
from babelgap.engines.base import Decoding, Failure, Message
from babelgap.engines.hub import Pins
from babelgap.engines.local import ctranslate2_engine, devices
from babelgap.engines.local.batching import Batcher
from babelgap.engines.local.decoding_loop import _choose_tokens
from babelgap.engines.registry import open_engine
from babelgap.engines.settings import CTranslate2Settings, VllmSettings
from babelgap.languages import language
from babelgap.records import Segment
from babelgap.sweep.requests import output_cap
from tests.engines import tiny_models, vllm_stand_in
from tests.engines.generating import SMOL, T5, PlainGenerate, codec_of, local, replies, requests_for, texts
from tests.public_data import lines, needs_data, ntrex

pytestmark = pytest.mark.models

LONG = (
    "The committee met again on Monday and talked about the harbour, the school and the new road, " * 3
    + "and then went home."
)
TEXTS = ["Hi.", LONG, "The cat sleeps.", "We will travel to Berlin by train tomorrow morning.", "Thank you very much."]


@pytest.fixture(scope="module")
def t5():
    return local(T5)


@pytest.fixture(scope="module")
def smol():
    return local(SMOL)


@pytest.mark.parametrize("beams", [1, 3])
def test_t5_gives_what_generate_gives_for_each_text_alone(t5, beams):
    requests = requests_for(TEXTS, "t5", beams=beams)
    found = texts(t5, requests)
    assert found == PlainGenerate(T5).texts(requests, batch_size=1, num_beams=beams)
    assert found[2].startswith("Die Katze")


@pytest.mark.parametrize("beams", [1, 2])
def test_padding_does_not_change_a_chat_models_output(smol, beams):
    requests = requests_for(TEXTS[:3], max_tokens=12, beams=beams)
    assert texts(smol, requests) == PlainGenerate(SMOL).texts(requests, batch_size=1, num_beams=beams)


def test_a_reply_at_its_cap_is_cut_off(t5):
    short, long = replies(t5, requests_for(["Yes.", LONG], "t5", max_tokens=8))
    assert (short.finish, long.finish, long.output_tokens) == ("stop", "length", 8)


def test_sampling_is_seeded_by_segment_and_not_by_batch(t5):
    def sampled(**decoding):
        return texts(t5, requests_for(TEXTS, "t5", temperature=1.5, top_p=0.95, max_tokens=10, **decoding))

    assert sampled() == sampled(batch_size=2) != sampled(seed=1)


def test_sampling_follows_the_tempered_nucleus():
    scores = torch.tensor([[0.1, 0.4, 0.3, 0.2]]).log().repeat(1000, 1) / 2
    dice = [SimpleNamespace(random=lambda step=step: (step + 0.5) / 1000) for step in range(1000)]
    picks = _choose_tokens(scores, Decoding(temperature=0.5, top_p=0.6), dice)
    assert picks.bincount(minlength=4).tolist() == [0, 571, 429, 0]


def test_a_base_model_follows_its_examples_stops_and_stays_within_its_context():
    engine = local("distilbert/distilgpt2")
    examples = [Segment("", word, (word,)) for word in ("red", "green", "blue", "black")]
    found = replies(engine, requests_for(["white", "word " * 1500], "base", examples=examples, max_tokens=20))
    assert (len(found[0].text.split()), found[0].finish, found[0].input_cut) == (1, "stop", False)
    assert (found[1].input_cut, found[1].input_tokens) == (True, 1024 - 20)


def test_the_papers_reserve_cuts_the_source_and_keeps_the_cue():
    text = codec_of(SMOL, most_context=600)
    (row,), _ = text.encode_all(requests_for(["word " * 300], "paper", reserve_tokens=500))
    assert (row.input_cut, len(row.ids)) == (True, 100)
    assert text.tokenizer.decode(row.ids).endswith("Translation:<|im_end|>\n<|im_start|>assistant\n")
    _, (refused,) = text.encode_all([replace(row.request, messages=(Message("user", "word " * 900),), passage="")])
    assert (refused.text, refused.finish) == (None, "too_long")


def test_thinking_is_switched_in_the_template_and_an_opened_block_is_kept():
    text = codec_of(SMOL)
    text.tokenizer.chat_template = (
        "{{ messages[0].content }}{% if enable_thinking is not false %}\n<think>\n{% endif %}"
    )
    rows = [text.encode_all(requests_for(["Hi."], thinking=thinking))[0][0] for thinking in (None, False)]
    tokens = text.tokenizer("Maybe")["input_ids"]
    assert [text.reply(row, tokens, "", 0).text for row in rows] == ["<think>Maybe", "Maybe"]


@pytest.mark.parametrize(
    ("kind", "source", "target"), [("nllb", "eng_Latn", "deu_Latn"), ("m2m", "en", "__de__"), ("marian", None, None)]
)
def test_translators_get_their_language_codes(tmp_path, kind, source, target):
    folder = tiny_models.translator(tmp_path / kind, kind)
    engine, plain = local(folder), PlainGenerate(folder)
    requests = requests_for(["the lazy dog", "Hello world. the quick brown fox"], "translator", max_tokens=9)
    if source:
        plain.tokenizer.src_lang = source
        expected = plain.texts(requests, 1, forced_bos_token_id=plain.tokenizer.convert_tokens_to_ids(target))
    else:
        tagged = [replace(each, messages=(Message("user", f">>deu<< {each.passage}"),)) for each in requests]
        expected = plain.texts(tagged, 1, forced_eos_token_id=None)
    (row, _), _ = codec_of(folder).encode_all(requests)
    assert row.ids == plain.tokenizer(("" if source else ">>deu<< ") + "the lazy dog")["input_ids"]
    assert row.first_token == (target and plain.tokenizer.convert_tokens_to_ids(target))
    assert texts(engine, requests) == [text.removeprefix(target or "") for text in expected]
    (unknown,) = replies(engine, requests_for(["a"], "translator", pair="en-haw"))
    assert isinstance(unknown, Failure)
    assert "no language code for Hawaiian" in unknown.cause


def test_batches_halve_until_they_fit_and_lose_nothing():
    def work(batch):
        if len(batch) > 2:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return batch

    assert [batch for batch, _ in Batcher(1000).run([9, 1, 7, 3, 5], work)] == [[0, 2], [4], [3], [1]]


def test_other_errors_are_not_taken_for_a_lack_of_memory():
    with pytest.raises(RuntimeError, match="size"):
        list(Batcher(1000).run([1, 1], lambda batch: torch.ones(2) @ torch.ones(3)))


@needs_data
@pytest.mark.parametrize("code", ["ben", "guj", "kaz", "zho-CN", "tha", "fin"])
def test_the_cap_fits_human_translations_even_when_spelt_in_bytes(code):
    lengths = map(len, AutoTokenizer.from_pretrained(SMOL)(lines(ntrex(code)))["input_ids"])
    assert all(n < output_cap(source, language(code)) for source, n in zip(lines(ntrex("eng")), lengths, strict=True))


def test_ctranslate2_converts_once_and_agrees_with_transformers(t5, own_cache, tmp_path):
    requests = requests_for(TEXTS, "t5")
    found = replies(open_engine(CTranslate2Settings(model=T5), Pins()), requests)
    assert [(reply.text, reply.finish) for reply in found] == [
        (reply.text, reply.finish) for reply in replies(t5, requests)
    ]
    (converted,) = (tmp_path / "cache" / "ctranslate2").glob("*/model.bin")
    made = converted.stat().st_mtime_ns
    (cut,) = replies(open_engine(CTranslate2Settings(model=T5), Pins()), requests_for([LONG], "t5", max_tokens=5))
    assert (cut.finish, converted.stat().st_mtime_ns) == ("length", made)


def test_ctranslate2_runs_causal_models_as_transformers_does(smol, own_cache):
    requests = requests_for(TEXTS, max_tokens=12)
    assert texts(open_engine(CTranslate2Settings(model=SMOL), Pins()), requests) == texts(smol, requests)


def test_a_gpu_that_cannot_be_used_is_named_loudly(monkeypatch, caplog):
    monkeypatch.setattr(devices, "visible_gpus", lambda: ("0",))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    devices.warn_of_idle_gpus.cache_clear()
    devices.choose_device("cpu")
    assert not caplog.text
    devices.choose_device()
    assert "RUNNING ON THE CPU" in caplog.text and "nvidia-smi" in caplog.text


def test_ctranslate2_names_the_cublas_that_it_lacks(monkeypatch):
    monkeypatch.setattr(ctranslate2_engine.ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(ctranslate2_engine, "_CUBLAS", "libcublas.so.0")
    with pytest.raises(InputError, match="pip install nvidia-cublas-cu12"):
        open_engine(CTranslate2Settings(model=T5, device="cuda"), Pins())


@needs_data
@pytest.mark.slow
def test_ctranslate2_agrees_on_a_hundred_news_lines(t5, record_property):
    requests = requests_for(lines(ntrex("eng"))[:100], "t5")
    found = texts(open_engine(CTranslate2Settings(model=T5), Pins()), requests)
    same = sum(one == other for one, other in zip(found, texts(t5, requests), strict=True))
    record_property("same", same)
    assert same >= 98


def test_vllm_gets_all_directions_at_once_as_ids_that_fit(monkeypatch):
    calls, hello = [], AutoTokenizer.from_pretrained(SMOL)("Hallo")["input_ids"]

    def answer(llm, prompts, sampling):
        calls.append((llm, prompts, sampling))
        return [
            vllm_stand_in.CompletionOutput(token_ids=hello, finish_reason=why) for why in ("stop", "length", "abort")
        ]

    monkeypatch.setattr(vllm_stand_in.LLM, "answer", answer, raising=False)
    for name in ("vllm", "vllm.sampling_params"):
        monkeypatch.setitem(sys.modules, name, vllm_stand_in)
    monkeypatch.setattr("babelgap.engines.registry.visible_gpus", lambda: ("0", "1"))
    engine = open_engine(VllmSettings(model=SMOL, gpus=2, max_model_len=256), Pins())
    found = replies(
        engine, requests_for(["Hi.", "word " * 900], group="de") + requests_for(["Hi."], pair="en-fr", group="fr")
    )
    ((llm, prompts, sampling),) = calls
    assert (llm.tensor_parallel_size, llm.distributed_executor_backend) == (2, "mp")
    assert all(
        len(p["prompt_token_ids"]) + s.max_tokens <= 256 and s.temperature == 0
        for p, s in zip(prompts, sampling, strict=True)
    )
    assert [(reply.text, reply.finish, reply.input_cut) for reply in found[:2]] == [
        ("Hallo", "stop", False),
        ("Hallo", "length", True),
    ]
    assert isinstance(found[2], Failure)


@pytest.mark.gpu
def test_vllm_agrees_with_transformers(smol):
    pytest.importorskip("vllm")
    requests = requests_for(TEXTS[2:], max_tokens=8)
    assert texts(
        open_engine(VllmSettings(model=SMOL, dtype="float32", gpu_memory_utilization=0.3), Pins()), requests
    ) == texts(smol, requests)
