"""The Python names."""
