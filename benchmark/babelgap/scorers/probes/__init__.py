"""Test sets with known answers."""
