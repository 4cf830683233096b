# Ungated open models that each fit a card of 24 GB, on WMT24++. Add `engine: vllm` to the causal ones if you have it.
pairs: [en-de, de-en, en-ru, ru-en, en-zh, zh-en, en-bn, bn-en, en-tr, tr-en]

corpora:
  - corpus: wmt24pp
    limit: 300
    sample: random

models:
  - {model: Qwen/Qwen3-8B, parameters: 8.2, thinking: false}
  - {model: Qwen/Qwen3-4B-Instruct-2507, parameters: 4.0}
  - {model: HuggingFaceTB/SmolLM3-3B, parameters: 3.1, thinking: false}
  - {model: microsoft/Phi-4-mini-instruct, parameters: 3.8}
  - {model: facebook/nllb-200-distilled-1.3B, parameters: 1.3}

metrics: [comet, chrf, bleu]

bias: default
