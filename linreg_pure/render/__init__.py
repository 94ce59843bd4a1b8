"""Blocks in, strings out. Each renderer keeps users' text as text in its own format."""
