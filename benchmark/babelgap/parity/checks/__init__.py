"""The deterministic checks of one answer."""
