"""The default detector: what a translation changes about people."""
