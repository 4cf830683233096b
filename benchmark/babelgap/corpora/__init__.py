"""Parallel text, from the hub or from users' files, as segments."""
