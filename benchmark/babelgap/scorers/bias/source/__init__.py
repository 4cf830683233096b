"""Holding a translation to what its source says about people."""
