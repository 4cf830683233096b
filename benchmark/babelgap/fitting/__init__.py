"""From labelled rows to the weights that detectors read."""
