"""Which language and script a text is in, and what is known of each language."""
