"""The from-scratch tutorials as a whole program: python -m linreg_pure.textbook FILE

This folder needs nothing else, so it can be copied anywhere and run as python -m textbook FILE.
Change any function, and the next run shows it. Read in this order:

    simple            m and c for one predictor, by loops
    metrics           RMSE and R^2
    table             a CSV file, to rows of numbers and labels
    recipe            several predictors, from the rows to the test error
    cleaning          gaps, duplicates, one-hot encoding and the split
    matrix            dot products, on lists
    normal_equation   w = (X^T X)^-1 X^T y
    gauss_jordan      the inverse
    plot              a scatter plot in plain text
    __main__          the program, which prints each step
    arithmetic        division and square roots that keep their digits

The formulas use ordinary operators, so they work on int, float, Decimal and Fraction alike.
"""
