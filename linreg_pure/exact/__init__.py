"""Runs the textbook formulas on numbers that do not lose digits. No other folder chooses a precision.

These are the names that the other folders use. Numbers from Python come in through given.py.
"""

from .beta import incomplete_beta, log_beta
from .design import INTERCEPT, NO_COLUMN, Block, Design, Origin, block_of, block_of_ones
from .fit import ALIAS_SHARE, ZERO, Fit, Weights, alias_tolerance, exact_line, is_a_line, solve, with_line_by_loops
from .hypothesis import distance_from_zero, gains, inflation
from .rounding import figure, log, magnitude, nearest_float, optional_float, root, to_digits, to_float, written
from .scaled import ONE, Scaled, common_unit, constant, ends, from_binary, from_ratios, joined, picked, picker, remover
from .sums import Sample, Sums, Y, products_of_group_totals
from .symmetric import Sandwich, Symmetric, from_decimals
