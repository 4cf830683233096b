"""Generation and embeddings, on local models and endpoints."""
