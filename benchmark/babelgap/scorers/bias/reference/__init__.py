"""Holding a translation to what its reference says about people."""
