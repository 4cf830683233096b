"""Tables, charts and pages, made from stored results alone."""
