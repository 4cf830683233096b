"""Intervals, tests and ranks, from per-segment statistics."""
