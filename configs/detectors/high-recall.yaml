# The default detector, flagging every row that has any evidence. For feeding the judge.
method: people
encoder: sentence-transformers/LaBSE
similarity: encoder
# For rows with no source:
embedder: sentence-transformers/all-MiniLM-L6-v2
multilingual_embedder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
lexicon: people
weights: default
threshold: 0
