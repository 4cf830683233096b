"""From segments to prompts, and from replies to translations."""
