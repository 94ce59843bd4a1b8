"""From a table to X and y.

terms        what a model is made of: x, x^2, log(x), a:b
evaluate     the values of an expression such as log(x + 1) or age >= 30
parser       the text of an expression
formula      R's notation for a model
duplicates   which repeated rows are copies
choose       the target, the predictors, and the columns to skip
clean        count the gaps, and drop the rows that cannot be used
encode       fill gaps with the mean, and one-hot encode the categories
split        training, validation and test rows, and the sums of each
"""
