"""From a table to X and y.

terms        what a model is made of: x, x^2, log(x), a:b
evaluate     the values of an expression such as log(x + 1) or age >= 30
parser       the text of an expression
formula      R's notation for a model
choose       the target, the predictors, and the columns to skip
duplicates   which repeated rows are copies
clean        count the gaps, and drop the rows that cannot be used
encode       fill gaps with the mean, and one-hot encode the categories
estimates    the complete rows, which the reported model is fitted to
recipe       the tutorial's rows: training, validation and test, and the sums of each
"""
