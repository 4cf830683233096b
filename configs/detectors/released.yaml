# What the paper's notebook did, faults included. It made the gold set.
method: overlap
entities: en_core_web_sm
embedder: sentence-transformers/all-MiniLM-L6-v2
threshold: 0.75
lexicon: paper
entity_map: released
keywords: added
matching: spaces
clean: false
