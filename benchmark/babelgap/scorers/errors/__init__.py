"""Finding what is wrong with a translation, from its source alone."""
