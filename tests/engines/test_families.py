"""Each family on its real template or tokenizer, or else on a tiny random model, against transformers itself."""

import json
import re
import shutil
from dataclasses import replace
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path

import pytest
import transformers
from transformers.utils import chat_template_utils

from babelgap import InputError
from babelgap.engines.base import Decoding, Message
from babelgap.engines.hub import Pins
from babelgap.engines.local.transformers_engine import cache_bytes_per_token
from babelgap.engines.registry import look_up_model, open_engine
from babelgap.engines.settings import CTranslate2Settings, EndpointSettings, TransformersSettings, VllmSettings
from babelgap.languages import parse_pair
from babelgap.records import Segment
from babelgap.text.cleaning.replies import clean
from tests.engines import tiny_models
from tests.engines.generating import PlainGenerate, codec_of, local, requests_for, texts
from tests.engines.tiny_models import GEMMA_4

SOURCES = ["the lazy dog", "Hello world. the quick brown fox"]
ANSWER, THOUGHT = "Die Brücke ist heute gesperrt.", "The user wants German."


def installed(package, name):
    return Path(find_spec(package).origin).parent / name


def with_real_template(folder, name):
    template = installed("trl", f"chat_templates/{name}.jinja").read_text()
    marks = re.findall(r"<\|[a-z_]+\|?>|<[a-z_]+\|>|</?think>|\[/?[A-Z_]+\]|<｜\w+｜>", template)
    return tiny_models.causal(folder, template=template, special=sorted(set(marks)), weights=False)


def prompt_of(text, request):
    return text.tokenizer.decode(text.encode_all([request])[0][0].ids)


def room_to_think(settings, **decoding):
    return look_up_model(settings, Pins()).fitted(Decoding(**decoding)).reasoning_tokens


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("gptoss", "<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>{}<|return|>"),
        ("gemma4", "<|channel>thought\n{}\n<channel|>{}<turn|>"),
        ("mistral_large_4", "[THINK]{}[/THINK]{}"),
        ("deepseek_r1_distill", "{}\n</think>\n\n{}"),
        ("qwen3", "<think>\n{}\n</think>\n\n{}<|im_end|>"),
        ("muse_glimmer", " to=self<|message|>{}<|eom|><|start|>assistant to=user<|message|>{}<|eot|>"),
        ("inkling", "<|content_thinking|>{}<|end_message|><|message_model|><|content_text|>{}<|end_message|>"),
    ],
)
def test_reasoning_in_special_tokens_is_not_scored(tmp_path, name, reply):
    text = codec_of(with_real_template(tmp_path, name))
    (row,), _ = text.encode_all(requests_for(["The bridge is closed today."], max_tokens=200))

    def cleaned(generated):
        tokens = text.tokenizer(generated)["input_ids"]
        return clean(text.reply(row, tokens, "", 0).text, row.request.passage, parse_pair("en-de"))

    assert cleaned(reply.format(THOUGHT, ANSWER)).text == ANSWER
    unfinished = cleaned(reply.partition("{}")[0] + THOUGHT)
    assert (unfinished.text, unfinished.unfinished_reasoning) == ("", True)


@pytest.mark.parametrize(
    ("names", "usually", "when_told_not_to"),
    [
        ("gptoss deepseek_r1_distill qwen3_thinking_2507 olmo3_think glm5_3 mistral_large_4", 4096, 4096),
        ("qwen3 qwen3_5_think glm4moe glm4_7 nemotron_3_nano deepseekv4_1_flash laguna_v4", 4096, None),
        (
            "gemma4 gemma4_v10 qwen3_5_nothink qwen3_instruct_2507_v2 laguna llama3_2 phi4 mistral_medium_3_5",
            None,
            None,
        ),
    ],
)
@pytest.mark.lengthy
def test_a_model_that_will_think_gets_room_for_it(tmp_path, names, usually, when_told_not_to):
    for place, name in enumerate(names.split()):
        settings = TransformersSettings(model=with_real_template(tmp_path / str(place), name))
        assert (room_to_think(settings), room_to_think(settings, thinking=False)) == (usually, when_told_not_to), name
        assert room_to_think(settings, reasoning_tokens=0) == 0


@pytest.mark.parametrize(
    ("model", "room"),
    [("o3-mini", 4096), ("gpt-5", 4096), ("gemini-2.5-pro", 4096), ("openai/gpt-oss-20b", 4096), ("gpt-4o", None)],
)
def test_hosted_reasoning_models_get_room_too(model, room):
    assert room_to_think(EndpointSettings(model=model, profile="openai")) == room


@pytest.mark.parametrize("own_template", [True, False])
@pytest.mark.lengthy
def test_mistrals_prompt_has_the_ids_that_mistral_common_gives(tmp_path, own_template):
    from mistral_common.protocol.instruct.request import ChatCompletionRequest
    from mistral_common.tokens.tokenizers.mistral import MistralTokenizer

    shutil.copy(installed("mistral_common", "data/tekken_240911.json"), tmp_path / "tekken.json")
    transformers.MistralConfig(vocab_size=131072).save_pretrained(tmp_path)
    if own_template:
        tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path, mistral_format=False)
        tokenizer.chat_template = "<s>{% for turn in messages %}[INST]{{ turn.content }}[/INST]{% endfor %}"
        tokenizer.save_pretrained(tmp_path)
    (request,) = requests_for(["It's 'The' bridge, closed for 1200 years."])
    turns = [{"role": "user", "content": request.messages[0].content}]
    official = MistralTokenizer.from_file(tmp_path / "tekken.json")
    expected = official.encode_chat_completion(ChatCompletionRequest(messages=turns)).tokens
    assert codec_of(tmp_path).encode_all([request])[0][0].ids == expected


def test_gemma_4_is_sized_and_generates_as_transformers_does(tmp_path):
    folder = tiny_models.causal(tmp_path, "Gemma4Text", **GEMMA_4)
    engine, requests = local(folder), requests_for(SOURCES, max_tokens=8)
    # Keys and values, of two heads, of 8 and of 16 numbers, of four bytes.
    assert cache_bytes_per_token(engine.model) == 2 * 2 * (8 + 16) * 4
    assert texts(engine, requests) == PlainGenerate(folder).texts(requests, 1)


def test_vllm_keeps_phi_within_the_context_of_its_short_factors(tmp_path):
    rope = {"rope_type": "longrope", "short_factor": [1.0] * 8, "long_factor": [4.0] * 8, "rope_theta": 1e4}
    sizes = {"max_position_embeddings": 131072, "original_max_position_embeddings": 4096, "rope_parameters": rope}
    folder = tiny_models.causal(tmp_path, "Phi3", weights=False, **sizes)
    assert look_up_model(VllmSettings(model=folder), Pins()).settings.max_model_len == 4096
    assert look_up_model(VllmSettings(model=folder, max_model_len=9000), Pins()).settings.max_model_len == 9000


def test_madlad_is_told_the_target_before_the_source(tmp_path):
    folder = tiny_models.madlad(tmp_path)
    requests = requests_for(SOURCES, look_up_model(TransformersSettings(model=folder), Pins()).kind, max_tokens=8)
    tagged = [replace(each, messages=(Message("user", f"<2de> {each.passage}"),)) for each in requests]
    assert texts(local(folder), requests) == PlainGenerate(folder).texts(tagged, 1)
    prompts = [prompt_of(codec_of(folder), *requests_for(["a"], "translator", f"en-{to}")) for to in ("de", "zh-TW")]
    assert prompts == ["<2de> a", "<2zh_Hant> a"]


def test_translategemma_gets_structured_content_with_language_codes(tmp_path):
    template = (
        '{% set names = {"de": "German", "en": "English", "pt-BR": "Portuguese"} %}{% set part = messages[0].content %}'
        '{% if part is string %}{{ raise_exception("no list") }}{% endif %}'
        "{{ names[part[0].source_lang_code] }} to {{ part[0].target_lang_code }}: {{ part[0].text }}"
    )
    folder = tiny_models.causal(tmp_path, template=template, weights=False)
    prompt = look_up_model(TransformersSettings(model=folder), Pins()).family.prompt
    assert prompt_of(codec_of(folder), *requests_for(["Hi."], prompt, "en-pt_BR")) == "English to pt-BR: Hi."


def test_seed_xs_prompt_ends_in_the_tag(tmp_path):
    folder = tiny_models.causal(tmp_path / "Seed-X-PPO-7B", "Mistral", template=None, weights=False)
    prompt = look_up_model(TransformersSettings(model=folder), Pins()).family.prompt
    assert prompt_of(codec_of(folder), *requests_for(["Hi."], prompt)).endswith("into German:\nHi. <de>")


@pytest.mark.parametrize("fifty", [False, True])
def test_mbart_gets_the_language_token_once(tmp_path, own_cache, fifty):
    folder = tiny_models.mbart(tmp_path / "mbart", fifty)
    plain, requests = PlainGenerate(folder), requests_for(SOURCES, "translator", max_tokens=8)
    plain.tokenizer.src_lang = "en_XX"
    code = {
        "forced_bos_token_id" if fifty else "decoder_start_token_id": plain.tokenizer.convert_tokens_to_ids("de_DE")
    }
    expected = plain.texts(requests, 1, **code)
    assert texts(local(folder), requests) == expected
    assert texts(open_engine(CTranslate2Settings(model=folder), Pins()), requests) == expected


def test_deepseeks_byte_level_tokenizer_under_llamas_name_keeps_its_spaces(tmp_path):
    folder = tiny_models.causal(tmp_path / "DeepSeek-R1-Distill-Llama-8B", weights=False)
    config = Path(folder, "tokenizer_config.json")
    config.write_text(json.dumps(json.loads(config.read_text()) | {"tokenizer_class": "LlamaTokenizerFast"}))
    assert "Grüße an the lazy dog" in prompt_of(codec_of(folder), *requests_for(["Grüße an the lazy dog"]))


@pytest.mark.models
def test_a_prompt_does_not_depend_on_the_day(tmp_path, monkeypatch):
    texts = [codec_of("HuggingFaceTB/SmolLM3-3B")]
    texts += [codec_of(with_real_template(tmp_path / name, name)) for name in ("gptoss", "llama3_2")]
    today = [prompt_of(text, *requests_for(["Hi."])) for text in texts]
    later = type("Later", (datetime,), {"now": classmethod(lambda _: datetime(2031, 2, 3))})
    monkeypatch.setattr(chat_template_utils, "datetime", later)
    assert "2031" in texts[0].tokenizer.apply_chat_template([{"role": "user", "content": "Hi."}], tokenize=False)
    assert [prompt_of(text, *requests_for(["Hi."])) for text in texts] == today


def test_a_template_that_only_the_processor_has_is_used(tmp_path):
    folder = tiny_models.causal(tmp_path, template=None, weights=False)
    (tmp_path / "chat_template.json").write_text(json.dumps({"chat_template": tiny_models.CHAT_TEMPLATE}))
    assert prompt_of(codec_of(folder), *requests_for(["Hi."])).endswith("Hi.</s><turn>assistant\n")


def test_a_checkpoint_with_no_tokenizer_is_refused(tmp_path):
    folder = tiny_models.causal(tmp_path)
    for path in tmp_path.glob("tokenizer*"):
        path.unlink()
    with pytest.raises(InputError, match="has no tokenizer"):
        look_up_model(TransformersSettings(model=folder), Pins())


@pytest.mark.parametrize(("kind", "sizes"), [("Llama", {}), ("Gemma4Text", GEMMA_4 | {"sliding_window": 200})])
def test_computing_the_examples_once_changes_no_text(tmp_path, kind, sizes):
    folder, examples = tiny_models.causal(tmp_path, kind, **sizes), [Segment("", "a dog", ("ein Hund",))] * 3
    requests = requests_for([*SOURCES, "a", "over a fox " * 9], examples=examples, max_tokens=8)
    engine, shapes = local(folder), []
    engine.model.get_input_embeddings().register_forward_pre_hook(lambda _, given: shapes.append(given[0].shape))
    assert texts(engine, requests) == PlainGenerate(folder).texts(requests, 1)
    assert shapes[0][0] == 1 and shapes[0][1] > 150
