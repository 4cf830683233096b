"""From scores to a decision."""
