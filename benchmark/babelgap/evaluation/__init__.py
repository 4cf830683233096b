"""The one pipeline that evaluates translations, wherever they come from."""
