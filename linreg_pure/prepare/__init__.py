"""From a table to X and y."""
