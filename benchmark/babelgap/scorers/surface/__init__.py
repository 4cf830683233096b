"""Metrics that compare words and letters."""
