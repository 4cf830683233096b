# The texts in this folder are model-written. A model also made up ratings.csv, to show its format.
pairs: [de-en]
corpora:
  - {name: sample, files: {de: source.de, en: reference.en}}
models:
  - {name: careful, engine: recorded, files: careful.en}
  - {name: literal, engine: recorded, files: literal.en}
  - {name: hasty, engine: recorded, files: hasty.en}
metrics: [chrf, bleu]
