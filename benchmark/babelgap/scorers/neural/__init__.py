"""Metrics that run a model."""
