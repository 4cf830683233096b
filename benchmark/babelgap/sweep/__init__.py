"""Planning a sweep, running its stages and storing what they make."""
