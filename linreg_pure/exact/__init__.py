"""Runs the textbook formulas on numbers that do not lose digits. No other folder chooses a precision."""
