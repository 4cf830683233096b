pairs: [en-de]
corpora:
  - {name: sample, table: ../../configs/corpora/quickstart.tsv}
models:
  - {name: baseline, model: google/flan-t5-small}
  - {name: new, model: google/flan-t5-base}
metrics: [chrf, bleu, number, untranslated]
