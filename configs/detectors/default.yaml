# What changed about people. A row is flagged when its score reaches `threshold`, which is the weights' own if not set.
method: people
encoder: sentence-transformers/LaBSE
similarity: encoder
# For rows with no source:
embedder: sentence-transformers/all-MiniLM-L6-v2
multilingual_embedder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
lexicon: people
weights: default
