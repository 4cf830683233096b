"""Reading the numbers of a text, and finding those that a translation changes."""
