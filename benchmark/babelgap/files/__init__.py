"""Reading what users saved, and writing files that appear whole."""
