"""COMET: regression checkpoints in this process, the others through the official package."""
