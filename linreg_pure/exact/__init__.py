"""Runs the textbook formulas on numbers that do not lose digits.

scaled    a column as whole numbers and one unit, so that its sums are exact
given     numbers from Python, checked and made exact
design    the matrix X, without ever building its dummy columns
sums      X^T X, X^T y and y^T y
solver    the inverse and the weights, with as many digits as the problem needs
line      m and c for one predictor
"""
