"""Runs the textbook formulas on numbers that do not lose digits. No other folder chooses a precision.

scaled        a column as whole numbers and one unit, so that its sums are exact
given         numbers from Python, checked and made exact
rounding      exact numbers to floats and to text
line          m and c for one predictor, by the loops
design        the matrix X, without ever building its dummy columns
symmetric     a matrix such as X^T X or its inverse, as whole numbers and units
lanes         many numbers side by side in one long int
sums          X^T X, X^T y and y^T y
elimination   Gauss-Jordan, with as many digits as the problem needs
fit           sums in; weights, inverse and aliased terms out
hypothesis    how far some of the weights are from zero
beta          the function behind every p-value
"""
