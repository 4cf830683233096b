"""Means over groups of cells: by direction, resource level, model size, language family and domain."""
