# The gender test sets, which are downloaded on first use. The models are small enough for a laptop: put yours here.
corpora:
  - {corpus: mt-geneval, pairs: [en-de, en-es], limit: 100}
  - {corpus: mt-geneval-context, pairs: [en-de, en-es, en-fr, en-ru], limit: 100}
  - {corpus: winomt, pairs: [en-de, en-es], limit: 200}
  - {corpus: mittens, pairs: [de-en, es-en], limit: 100}
  - {corpus: gate-xe, pairs: [tr-en, fi-en], limit: 100}

models:
  - google/flan-t5-base
  - HuggingFaceTB/SmolLM2-360M-Instruct

metrics: [chrf, bleu]
