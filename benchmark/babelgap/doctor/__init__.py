"""Checking a new machine: its driver, its cards, and each engine and neural scorer on tiny models."""
