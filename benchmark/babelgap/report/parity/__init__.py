"""The scorecard and its kin."""
