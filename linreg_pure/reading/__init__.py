"""From a file, or from Python's values, to typed columns that know their format and their lines.

source      a path, a stream or Python's containers, to a Sheet and then a Table

First the table is found. The result is a Sheet of untyped cells.

records     text to rows of cells, with the csv module
separator   which character divides the cells
header      where the table starts, and what its columns are called
layout      which rows are data, and which are comments or footnotes
values      rows and columns from Python
sheet       the cells, column by column

Then each column is given a Format, and is read in it. The result is a Table.

cells       what one cell says: a number, a gap or text
dates       dates, as days
formats     a column's format
survey      what its cells show of that: the decimal mark, and any unit
numerals    a column of cells to exact numbers, quickly
columns     a column read in its format
levels      when two labels are the same
kinds       which kind each column is
codes       which numbers stand for gaps
totals      which rows only add up the others
table       the typed columns, found by name
"""
