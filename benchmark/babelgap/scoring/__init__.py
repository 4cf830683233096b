"""Scoring and comparing translations that a user already has."""
