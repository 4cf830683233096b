"""Finding translations that misrepresent people."""
