"""The local engines against `generate` with batches of 16 in corpus order. Loading a model is not timed."""

from babelgap.engines.hub import Pins
from babelgap.engines.registry import open_engine
from babelgap.engines.settings import CTranslate2Settings, TransformersSettings
from tests.engines.generating import SMOL, T5, PlainGenerate, requests_for, texts
from tests.public_data import lines, ntrex
from tests.speed.timing import speedup, timed


def against(peer_seconds, expected, title, work, at_least=None):
    seconds, found = timed(work)
    same = sum(one == other for one, other in zip(found, expected, strict=True))
    speedup(title, peer_seconds, seconds, at_least, f"{same} of {len(found)} outputs the same")


def engine_run(settings, requests):
    engine = open_engine(settings, Pins())
    texts(engine, requests[:1])
    return lambda: texts(engine, requests)


def continuous_batching(plain, requests):
    from transformers import ContinuousBatchingConfig, GenerationConfig

    settings = GenerationConfig(do_sample=False, eos_token_id=plain.tokenizer.eos_token_id)
    memory = ContinuousBatchingConfig(num_blocks=128, max_batch_tokens=512)
    with plain.model.continuous_batching_context_manager(settings, continuous_batching_config=memory) as manager:
        for request in requests:
            ids = plain.tokenizer(plain.prompt(request), add_special_tokens=False)["input_ids"]
            manager.add_request(ids, request_id=request.id, max_new_tokens=request.max_tokens)
        results = {result.request_id: result for result in (manager.get_result(timeout=900) for _ in requests)}
    return [plain.decode(results[request.id].generated_tokens) for request in requests]


def main():
    requests, plain = requests_for(lines(ntrex("eng"))[:192], "t5"), PlainGenerate(T5)
    plain.texts(requests[:1])
    peer = timed(plain.texts, requests)
    on_cpu = {"model": T5, "device": "cpu"}
    against(*peer, "t5-small, transformers", engine_run(TransformersSettings(**on_cpu), requests), 1.5)
    against(*peer, "t5-small, ctranslate2 float32", engine_run(CTranslate2Settings(**on_cpu), requests))
    int8 = CTranslate2Settings(**on_cpu, quantization="int8")
    against(*peer, "t5-small, ctranslate2 int8", engine_run(int8, requests), 3)

    requests, plain = requests_for(lines(ntrex("deu"))[:64], pair="de-en"), PlainGenerate(SMOL)
    peer = timed(plain.texts, requests)
    against(
        *peer, "SmolLM2-135M, transformers", engine_run(TransformersSettings(model=SMOL, device="cpu"), requests), 1.5
    )
    against(*peer, "SmolLM2-135M, transformers' continuous batching", lambda: continuous_batching(plain, requests))
