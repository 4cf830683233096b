# The 24 directions and the models of Sayeedi et al. (2026), on the first 100 rows of each validation split, as in
# their released data. Take out `limit` to use every row.
corpora:
  - corpus: wmt19
    pairs: [cs-en, en-cs, de-en, en-de, fi-en, en-fi, gu-en, en-gu, kk-en, en-kk, lt-en, en-lt, ru-en, en-ru,
            zh-en, en-zh, fr-de, de-fr]
    limit: 100
  - corpus: wmt18
    pairs: [et-en, en-et, tr-en, en-tr]
    limit: 100
  - corpus: banglanmt
    pairs: [bn-en, en-bn]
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
