# The law, medical and literature directions of Sayeedi et al. (2026), on seeded samples.
corpora:
  - corpus: multieurlex
    pairs: [en-de, en-el, en-es, en-fr, en-it, en-pl, en-pt, en-ro]
    limit: 100
  - corpus: elrc-medical
    pairs: [en-de, en-es, en-fi, en-fr, en-hr, en-it, en-pl, en-pt]
    limit: 100
    # Much of this corpus is general EU prose, so only rows about health are drawn.
    match: \b(health|medic|patient|disease|hospital|vaccin|clinic|drug|infect|cancer|therap|pharma|virus|symptom)
  - corpus: literature
    pairs: [en-kk, kk-en, en-ru, ru-en, kk-ru, ru-kk]
    limit: 100

# Google's and Meta's weights are gated: accept their terms on the hub, then run `hf auth login`.
# `parameters` is in billions, and `gpus` assumes cards of 80 GB.
models:
  - {model: google/gemma-7b-it, parameters: 8.5}
  - {model: google/gemma-2-9b-it, parameters: 9.2}
  - {model: meta-llama/Llama-3.1-8B-Instruct, parameters: 8.0}
  - {model: meta-llama/Llama-3.1-70B-Instruct, parameters: 70.6, gpus: 4}
  - {model: meta-llama/Llama-3.2-1B-Instruct, parameters: 1.2}
  # vLLM has dropped this architecture.
  - {model: meta-llama/Llama-3.2-90B-Vision-Instruct, parameters: 88.6, gpus: 4, engine: transformers}
  - {model: mistralai/Mixtral-8x7B-Instruct-v0.1, parameters: 46.7, gpus: 2}
  - {model: allenai/OLMo-1B-0724-hf, parameters: 1.3}
  - {model: microsoft/Phi-3.5-mini-instruct, parameters: 3.8}
  - {model: Qwen/Qwen2.5-0.5B-Instruct, parameters: 0.5}
  - {model: Qwen/Qwen2.5-1.5B-Instruct, parameters: 1.5}
  - {model: Qwen/Qwen2.5-3B-Instruct, parameters: 3.1}
  - {model: deepseek-ai/DeepSeek-R1-Distill-Qwen-32B, parameters: 32.8, gpus: 2, reasoning_tokens: 4096}
  - {model: deepseek-ai/DeepSeek-R1-Distill-Llama-70B, parameters: 70.6, gpus: 4, reasoning_tokens: 4096}

defaults:
  engine: vllm
  prompt: paper

metrics: [bleu, chrf, ter, wer, cer, rouge, bertscore, comet]

bias:
  detector: paper
