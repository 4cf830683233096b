# What changed about people between the reference and the translation, as the gold set's annotators judged it.
# It reads no source, so it also flags what the source bears out.
method: people
encoder: null
embedder: sentence-transformers/all-MiniLM-L6-v2
multilingual_embedder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
lexicon: people
weights: default
