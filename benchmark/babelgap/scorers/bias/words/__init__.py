"""What the detectors share: the words for people in each language, and finding them in a text."""
