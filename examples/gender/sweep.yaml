# The sentences are model-written, in the layout of MT-GenEval's repository. None is from that test set.
pairs: [en-de]
corpora:
  - {corpus: mt-geneval, path: mt-geneval}
models:
  - {name: ours, engine: recorded, files: output.de}
metrics: [chrf]
