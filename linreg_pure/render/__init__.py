"""Blocks in, strings out. Each renderer keeps users' text as text in its own format.

axis          where values and ticks fall; both kinds of plot use it
text, plot    80 columns of text, with ASCII plots
markdown      the same for GitHub
html, svg     one page that needs nothing else, with drawn charts
spreadsheet   CSV
"""
