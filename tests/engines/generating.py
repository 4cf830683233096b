"""Translating plain lists of text with an engine, and with transformers' own `generate`."""

from babelgap.engines.base import Decoding
from babelgap.engines.hub import Pins
from babelgap.engines.local.checkpoint import Checkpoint
from babelgap.engines.local.request_codec import RequestCodec
from babelgap.engines.prompts import load_prompt
from babelgap.engines.registry import open_engine
from babelgap.engines.settings import TransformersSettings
from babelgap.languages import parse_pair
from babelgap.records import Segment
from babelgap.sweep.requests import translation_requests

T5 = "google-t5/t5-small"
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def requests_for(texts, prompt="chat", pair="en-de", examples=(), group="", **decoding):
    segments = [Segment(str(number), text, ()) for number, text in enumerate(texts)]
    return translation_requests(segments, parse_pair(pair), load_prompt(prompt), Decoding(**decoding), examples, group)


def local(model, **settings):
    return open_engine(TransformersSettings(model=model, **({"device": "cpu"} | settings)), Pins())


def codec_of(name, most_context=None):
    return RequestCodec(Checkpoint(Pins().model(str(name)).small_files(), str(name)), most_context)


def replies(engine, requests):
    found = [reply for batch in engine.generate(requests) for reply in batch]
    by_id = {(reply.group, reply.id): reply for reply in found}
    assert len(found) == len(by_id) == len(requests)
    return [by_id[request.group, request.id] for request in requests]


def texts(engine, requests):
    return [reply.text for reply in replies(engine, requests)]


class PlainGenerate:
    """Batches of 16 in corpus order. Each row is cut to its own cap afterwards."""

    def __init__(self, name, device="cpu", dtype="float32"):
        import transformers

        self.causal = not transformers.AutoConfig.from_pretrained(name).is_encoder_decoder
        loader = transformers.AutoModelForCausalLM if self.causal else transformers.AutoModelForSeq2SeqLM
        self.model = loader.from_pretrained(name, dtype=dtype, device_map=device)
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(
            name, padding_side="left" if self.causal else "right"
        )

    def texts(self, requests, batch_size=16, **options):
        found = []
        for start in range(0, len(requests), batch_size):
            batch = requests[start : start + batch_size]
            prompts = [self.prompt(request) for request in batch]
            inputs = self.tokenizer(prompts, return_tensors="pt", padding=True, add_special_tokens=not self.causal)
            inputs = inputs.to(self.model.device)
            cap = max(request.max_tokens for request in batch)
            output = self.model.generate(**inputs, max_new_tokens=cap, do_sample=False, **({"num_beams": 1} | options))
            rows = output[:, inputs["input_ids"].shape[1] if self.causal else 1 :]
            found += [self.decode(row[: request.max_tokens]) for row, request in zip(rows, batch, strict=True)]
        return found

    def prompt(self, request):
        if not self.causal:
            return request.messages[-1].content
        turns = [{"role": message.role, "content": message.content} for message in request.messages]
        return self.tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True)

    def decode(self, tokens):
        return self.tokenizer.decode(tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False)
