"""The math of linear regression: plain lists in, plain lists out.

Read in this order:

    simple            m and c for one predictor, by loops
    metrics           RMSE and R^2
    recipe            several predictors, from a table to its test error, on one screen
    cleaning          gaps, duplicates, one-hot encoding and the split
    matrix            dot products, on lists
    normal_equation   w = (X^T X)^-1 X^T y
    gauss_jordan      the inverse
    arithmetic        division and square roots that keep their digits

The formulas use ordinary operators, so they work on int, float, Decimal and Fraction alike.
The rest of the package checks the input and chooses number types that do not lose digits.
"""
