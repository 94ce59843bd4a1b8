"""From a file to a table of typed columns that know their lines.

source      a path, a stream or a list of dicts, to a Table
records     text to rows of cells, with the csv module
separator   which character divides the cells
header      where the table starts, and what its columns are called
layout      which rows are data, and which are comments or footnotes
totals      which rows only add up the others
sheet       the table's cells, column by column
cells       what one cell says: a number, a gap or text
numerals    a column of cells to exact numbers, and the file's decimal mark
dates       dates, as days
columns     which kind each column is
table       the typed columns, found by name
"""
