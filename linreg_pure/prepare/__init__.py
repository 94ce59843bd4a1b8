"""From a table to X and y.

clean      count the gaps, remove duplicates, drop incomplete rows
choose     the target, the predictors, and the columns to skip
terms      what a model is made of: x, x^2, log(x), a:b
formula    R's notation for those terms
encode     fill gaps with the mean, and one-hot encode the categories
split      training, validation and test rows
suspects   things in the data that deserve a second look
"""
