"""What a suite asks, and how it is read."""
