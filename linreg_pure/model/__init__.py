"""A model apart from the rows that it came from.

model      what is kept of a fit
new_rows   new cells, read in the fitted formats
predict    the predictions, their intervals and their notes
original   undoing a transform such as log(price)
requests   --predict and --inverse
scoring    --model: a file of new rows, and how well they are predicted
saved      the model's file
"""
