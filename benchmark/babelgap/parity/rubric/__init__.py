"""A judge that rates each answer beside its control."""
