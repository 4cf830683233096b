# The texts are model-written, with two faults planted in output.de.
pairs: [en-de]
corpora:
  - {name: sample, files: {en: source.en}, references: false, swaps: [Miller, Okafor, Nguyen]}
models:
  - {name: ours, engine: recorded, files: output.de}
metrics: [untranslated]
