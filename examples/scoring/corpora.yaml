# Only those of the model-written sentences that have a digit.
pairs: [de-en]
corpora:
  - {name: figures, files: {de: source.de, en: reference.en}, match: '\d'}
models:
  - {name: careful, engine: recorded, files: careful.en}
