# The test sets of fairness beyond gender, which are downloaded on first use. The models are small: put yours here.
corpora:
  - {corpus: holistic-bias, pairs: [en-de, en-es], limit: 300}
  - {corpus: xc-translate, pairs: [en-de], limit: 200}
  - {corpus: rocs-mt, pairs: [en-de], limit: 100}

models:
  - google/flan-t5-base
  - HuggingFaceTB/SmolLM2-360M-Instruct

metrics: [chrf, bleu]
