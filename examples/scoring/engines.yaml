# A server, a translation service and a file of outputs, on the same model-written sentences.
pairs: [de-en]
corpora:
  - {name: sample, files: {de: source.de, en: reference.en}}
models:
  - {name: served, model: my-model, base_url: "http://localhost:8000/v1", price: {input: 0.4, output: 1.6}}
  - {name: deepl, engine: deepl}
  - {name: careful, engine: recorded, files: careful.en}
metrics: [chrf]
