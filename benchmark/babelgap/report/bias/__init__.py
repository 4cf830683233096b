"""What the bias commands show."""
