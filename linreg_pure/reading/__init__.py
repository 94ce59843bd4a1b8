"""From a file, or from Python's values, to typed columns that know their format and their lines.

source.py takes two steps. It finds the table, as a Sheet of untyped cells. Then it gives each
column a Format and reads the column in it, which makes a Table.
"""
