"""Glossaries, and finding their terms in a text."""
