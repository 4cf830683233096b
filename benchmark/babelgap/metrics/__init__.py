"""Each metric gives statistics per segment, and a score from their sum."""
