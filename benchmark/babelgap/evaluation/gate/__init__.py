"""The gate on translations: a drop against a baseline within its margin, and each rate within its limit."""
