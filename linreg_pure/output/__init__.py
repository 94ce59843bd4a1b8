"""Results in, strings out.

text        figures, paragraphs and tables, in 80 columns
axis, plot  ASCII plots
report      the report, with estimates, pictures and findings as its parts
explain     the working, with explain_line and explain_matrix as its two recipes
"""
