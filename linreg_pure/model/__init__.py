"""A model apart from the rows that it came from."""
