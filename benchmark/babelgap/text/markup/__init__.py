"""Placeholders, tags, addresses and code."""
