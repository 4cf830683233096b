"""What can be told from text alone: its words, its language, and what in it is not translation."""
