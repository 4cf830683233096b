"""A random model in the form of MetricX's checkpoints, and their own way of scoring: one text at a time."""

import json

import tokenizers
import torch
import transformers

from babelgap.scorers.neural.metricx import SCORE_TOKEN
from tests.engines.tiny_models import trained_tokenizer

TINY = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 2, "num_heads": 2}


def build(folder, texts, sizes=TINY, vocabulary=400, tied=False):
    """Returns the options that name it, and the plain scorer."""
    torch.manual_seed(0)
    model = transformers.MT5ForConditionalGeneration(transformers.MT5Config(**sizes)).eval()
    if not tied:
        model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.lm_head.weight))
    tokenizer = trained_tokenizer(texts, vocabulary)
    tokenizer.backend_tokenizer.post_processor = tokenizers.processors.TemplateProcessing(
        "$A </s>", special_tokens=[("</s>", tokenizer.eos_token_id)]
    )
    scale = sizes["d_model"] ** -0.5 if tied else 1

    def forward(text, **options):
        ids = torch.tensor([tokenizer(text, max_length=1536, truncation=True)["input_ids"][:-1]])
        with torch.no_grad():
            return model(input_ids=ids, decoder_input_ids=torch.tensor([[0]]), **options)

    # So that the scores lie between the two ends, where they are clamped.
    state = forward(texts[0], output_hidden_states=True).decoder_hidden_states[-1][0, 0]
    model.lm_head.weight.data[SCORE_TOKEN] = 12 * state / state.square().sum() / scale
    folder.mkdir()
    torch.save(model.state_dict(), folder / "pytorch_model.bin")
    config = model.config.to_dict() | {"architectures": ["MT5ForRegression"], "tie_word_embeddings": tied}
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer.save_pretrained(folder / "tokenizer")
    options = {"metricx_model": str(folder), "metricx_tokenizer": str(folder / "tokenizer")}
    return options, lambda text: float((forward(text).logits[0, 0, SCORE_TOKEN] * scale).clamp(0, 25))
