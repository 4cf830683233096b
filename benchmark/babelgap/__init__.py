"""How well, and how fairly, a model works across languages."""
