# Equations 1 to 5 of Sayeedi et al. (2026). They name gemini-embedding-001; to use it, set
#   embedder: {profile: gemini, model: gemini-embedding-001}
method: overlap
entities: en_core_web_sm
embedder: sentence-transformers/all-MiniLM-L6-v2
threshold: 0.75
lexicon: paper
entity_map: paper
