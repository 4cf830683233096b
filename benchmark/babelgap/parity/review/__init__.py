"""What people add to a run."""
