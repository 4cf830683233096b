# Three small models on 24 sentences: a few minutes on a laptop's CPU. It shows the pipeline, and ranks nothing that matters.
pairs: [en-de, de-en]

corpora:
  # The sentences and their translations are model-written.
  - name: quickstart
    table: ../corpora/quickstart.tsv

models:
  - google/flan-t5-small
  - google/flan-t5-base
  - HuggingFaceTB/SmolLM2-135M-Instruct

metrics: [bleu, chrf, ter]

# The default encoder finds more, and is a download of 1.9 GB.
bias: {encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}
