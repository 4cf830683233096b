"""Measuring detectors and judges against human labels, and making such labels."""
