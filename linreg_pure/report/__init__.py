"""What a run says, as blocks that any renderer can show.

blocks       headings, paragraphs, tables and charts
phrases      how figures are worded
report       the report, with estimates, analysis, recipe, charts and findings as its parts
explain      the working, with explain_line and explain_matrix as its two recipes, and working for its numbers
figures      the same results as plain data, for JSON
"""
