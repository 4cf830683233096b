"""The gender test sets."""
