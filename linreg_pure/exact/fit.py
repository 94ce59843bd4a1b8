"""Least squares from the sums: the weights, the inverse and the terms left out. For one predictor, by the loops."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, Optional

from ..textbook import gauss_jordan, metrics, normal_equation, simple
from .design import INTERCEPT
from .elimination import KEPT_BITS, SMALL, Reduction, exponents_of, reduce
from .rounding import root
from .scaled import Scaled, from_ratios
from .sums import Sample, Sums, Y
from .symmetric import Symmetric

ALIAS_SHARE = Fraction(1, 10**8)  # a measured column with less of its spread left than this is aliased
FIRST_LOOK = 128  # bits of a power or product that are examined before all of them are
FEW_BITS = 32  # so few more cost little
FLOAT_BITS = 53
ZERO = Fraction(0)

Weights = dict[str, Fraction]


class Fit(NamedTuple):
    sums: Sums
    intercept: bool
    weights: Weights  # of the terms that were kept
    inverse: Symmetric  # of their X^T X; empty if it was not asked for
    aliases: dict[str, Weights]  # for each term left out, weights r that make X r zero
    sse: Fraction
    zero: Fraction  # a prediction smaller than this is rounding, and truly 0
    noise: Fraction  # the most that rounding can be, as a share of any figure
    digits: int  # how many it takes to write the weights down without loss
    lost: int  # the bits that elimination lost

    @property
    def df(self) -> int:
        """Return the degrees of freedom: the rows that are left over once each term has used one."""
        return self.sums.n - len(self.weights)

    @property
    def is_perfect(self) -> bool:
        """Tell whether the errors are no more than the rounding of a file's last digits."""
        return self.sse * 10**24 <= self.variation()

    def variation(self, name: str = Y) -> Fraction:
        """Return a column's sum of squares about its mean, or about zero if there is no intercept. y's is SST."""
        return self.sums.variation(name) if self.intercept else self.sums.matrix.entry(name, name)

    def squared_error(self, sums: Sums) -> Fraction:
        """Return the SSE of these weights on the rows that the sums cover."""
        matrix = sums.matrix
        *units, y_unit = matrix.units
        w, unit = from_ratios(self.weights.get(name, 0) * x_unit / y_unit for name, x_unit in zip(matrix.names, units))
        *XtX, (*Xty, yty) = matrix.ints
        one = unit.denominator
        whole = normal_equation.squared_error(XtX, [value * one for value in Xty], yty * one * one, w)
        sse: Fraction = whole * (unit * y_unit) ** 2 * matrix.unit
        return sse if sse > self.zero**2 * sums.total_weight else ZERO

    def r_squared(self, sse: Fraction, sst: Fraction) -> Optional[Fraction]:
        """Return R^2, or None if there is no variation to explain."""
        return self.unless_rounding(metrics.r_squared(sse, sst), Fraction(1)) if sst else None

    def sum_of_ratios(self, ratios: Iterable[tuple[int, int]]) -> Fraction:
        """Return the sum of some quotients, without the endless common denominator that fractions would need."""
        fine = self.noise.denominator**3
        return Fraction(sum(top * fine // bottom for top, bottom in ratios), fine)

    def unless_rounding(self, difference: Fraction, size: Fraction) -> Fraction:
        """Return the difference of two figures of about this size, or 0 if it is only their rounding."""
        return difference if abs(difference) > self.noise * size else ZERO


def solve(sums: Sums, intercept: bool, with_inverse: bool = True) -> Fit:
    """Return the least-squares fit, leaving out each term that the terms to its left explain."""
    names = [name for name in sums.origins if intercept or name != INTERCEPT]
    if len(names) <= SMALL:
        return _solve_in_order(sums, intercept, names, with_inverse=True)
    quick = _solve_dummies_first(sums, intercept, names, with_inverse)
    return quick or _solve_in_order(sums, intercept, names, with_inverse)


def _solve_in_order(sums: Sums, intercept: bool, names: list[str], with_inverse: bool) -> Fit:
    """Return the fit with the terms taken in this order.

    Keeping enough bits for the last digit of y is slow on a large problem, and matters only if
    a weight or the SSE is tiny. So a large one is tried with fewer, and repeated if one is.
    """
    matrix = sums.matrix.cut([*names, Y])
    y_bits = exponents_of(matrix.ints)[-1]
    if len(names) > SMALL and y_bits > FEW_BITS:
        fit = _read_off(sums, intercept, matrix, _eliminated(sums, matrix, with_inverse, 0), with_inverse)
        squares = [fit.sse, *(w * w * matrix.entry(name, name) for name, w in fit.weights.items())]
        if min(squares) > (fit.zero * 2**FLOAT_BITS) ** 2 * sums.total_weight:
            return fit
    return _read_off(sums, intercept, matrix, _eliminated(sums, matrix, with_inverse, y_bits), with_inverse)


def _read_off(sums: Sums, intercept: bool, matrix: Symmetric, outcome: Reduction, with_inverse: bool) -> Fit:
    """Return the fit that the right half of the reduced matrix holds, in the user's units."""
    names = matrix.names[:-1]
    kept, right, exponents, bits, lost = outcome
    *sizes, y_size = (unit * 2**e for unit, e in zip(matrix.units, exponents))  # what each column was divided by

    inverse, aliases = Symmetric([], [], [], ZERO), {}
    if with_inverse:
        scales, unit = [1 / size for size in sizes], 1 / (matrix.unit * 2**bits)
        whole = Symmetric(names, right, scales, unit, KEPT_BITS + 12 + lost)
        inverse = whole.cut([names[j] for j in kept])
        for j in sorted(set(range(len(names))).difference(kept)):
            # The row of an aliased column records the combination of columns that cancelled it.
            combination = _in_units(names, right[j], sizes, sizes[j] / 2**bits, outcome.noise)
            aliases[names[j]] = {name: r for name, r in combination.items() if r}
        # w = (X^T X)^-1 X^T y. The shifts scale X^T y as X^T X was scaled, and keep it whole on the way.
        top = max(exponents)
        Xty = [value << top - e for value, e in zip(matrix.ints[-1], exponents[:-1])]
        scaled = [value >> top + exponents[-1] for value in normal_equation.weights(right, Xty)]
    else:
        scaled = [value for [value] in right]

    scaled = [scaled[j] for j in kept]
    one = 1 << bits
    weights = _in_units([names[j] for j in kept], scaled, [sizes[j] for j in kept], y_size / one, outcome.noise, one)
    zero = outcome.noise * max([one, *map(abs, scaled)]) / one * y_size * root(matrix.unit / sums.total_weight)
    fit = Fit(sums, intercept, weights, inverse, aliases, ZERO, zero, outcome.noise, bits * 3 // 10, lost)
    return fit._replace(sse=fit.squared_error(sums))


def _eliminated(sums: Sums, matrix: Symmetric, with_inverse: bool, y_bits: int) -> Reduction:
    """Return the reduction of [X^T X | I] or, for half the work, of [X^T X | X^T y]."""
    names, exponents = matrix.names[:-1], exponents_of(matrix.ints)
    spreads, least = list(map(sums.whole_variation, names)), ALIAS_SHARE**2
    floors = [least * spread if sums.origins[name].measured else ZERO for name, spread in zip(names, spreads)]
    # A column far from zero, such as a timestamp, is known in advance to lose its leading bits.
    lost = max([0, *((matrix.ints[j][j] // spread).bit_length() + 2 for j, spread in enumerate(spreads) if spread)])

    # Telling that nothing at all is left of a power or product takes every bit of it.
    built = [j for j, name in enumerate(names) if exponents[j] and not sums.origins[name].measured]
    longest = 2 * max((exponents[j] for j in built), default=0)
    examined = min(longest, FIRST_LOOK)
    while True:
        outcome = reduce(matrix.ints, floors, y_bits + examined, lost, with_b=not with_inverse)
        if examined == longest or set(built) <= set(outcome.kept):
            return outcome
        examined, lost = min(longest, 4 * examined), outcome.lost


def _in_units(
    names: list[str], scaled: list[int], sizes: list[Fraction], unit: Fraction, noise: Fraction, least: int = 0
) -> Weights:
    """Return the weights of scaled columns as weights of the columns themselves. Mere rounding becomes 0."""
    rounding = max([least, *map(abs, scaled)]) // noise.denominator
    return {name: w * unit / size if abs(w) > rounding else ZERO for name, w, size in zip(names, scaled, sizes)}


def _solve_dummies_first(sums: Sums, intercept: bool, names: list[str], with_inverse: bool) -> Optional[Fit]:
    """Return the fit of an X that is mostly one category, or None if this quick way does not apply.

    Its dummies are 0 against each other, so pivoting on them first costs little. But which terms are
    aliased must not depend on that order. So the result counts only if each term left out is
    explained by terms to its left, and no term that is kept is explained by the rest.
    """
    [(largest, size)] = Counter(sums.origins[name].term for name in names).most_common(1)
    if 2 * size < len(names):
        return None
    last: list[str] = []  # the terms that are expected to be aliased
    for _ in range(2):
        order = sorted(names, key=lambda name: (name in last, sums.origins[name].term != largest))
        fit = _solve_in_order(sums, intercept, order, with_inverse)
        if not with_inverse and len(fit.weights) < len(names):  # only the inverse's rows show the aliases
            fit, with_inverse = _solve_in_order(sums, intercept, order, with_inverse=True), True
        least_left = Fraction(1, 4 * len(names) * 2**fit.lost)  # of any term's squares, by all the other terms
        if least_left < ALIAS_SHARE**2:
            return None
        last = _rightmost(fit, names)
        if set(last) == set(fit.aliases):
            kept = [name for name in names if name in fit.weights]
            inverse = fit.inverse.cut(kept) if with_inverse else fit.inverse
            aliases = {name: fit.aliases[name] for name in names if name in fit.aliases}
            return fit._replace(weights={name: fit.weights[name] for name in kept}, inverse=inverse, aliases=aliases)
    return None


def _rightmost(fit: Fit, names: list[str]) -> list[str]:
    """Return the terms that these aliases would cost from left to right: the last one in each."""
    ending_at: dict[int, gauss_jordan.Row] = {}
    rounding = float(ALIAS_SHARE) / 10
    for aliased in fit.aliases:
        shares = shares_in_alias(fit, aliased)
        row = gauss_jordan.Row(shares.get(name, 0.0) for name in names)
        for j in reversed(range(len(names))):
            if abs(row[j]) > rounding and j not in ending_at:
                ending_at[j] = row
                break
            if abs(row[j]) > rounding:
                row -= row[j] / ending_at[j][j] * ending_at[j]
    return [names[j] for j in ending_at]


def shares_in_alias(fit: Fit, aliased: str) -> dict[str, float]:
    """Return how large each term's part in an alias is, beside the largest. The rounding of a file's cells is none."""
    parts = {name: r * (root(fit.sums.matrix.entry(name, name)) or 1) for name, r in fit.aliases[aliased].items()}
    largest, least = max(map(abs, parts.values())), 10 * ALIAS_SHARE * root(fit.sums.variation(aliased))
    return {name: float(part / largest) for name, part in parts.items() if abs(part) > least}


def alias_tolerance(fit: Fit, aliased: str, lightest: Fraction) -> Fraction:
    """Return how far from zero an alias may be in a new row: ten times what the lightest fitted row was allowed."""
    spread, size = fit.sums.variation(aliased), fit.sums.matrix.entry(aliased, aliased)
    return 10 * ALIAS_SHARE * root(spread / lightest) + root(size / lightest) / (1 << KEPT_BITS)


def exact_line(x: Scaled, y: Scaled) -> simple.Working:
    """Return the textbook's working as exact fractions, in the units of x and y.

    Counting in units n times finer makes both means whole, so the loop never meets a fraction.
    """
    n = len(x.ints)
    x_unit, y_unit = x.unit / n, y.unit / n
    whole = simple.fit(x.in_unit(x_unit), y.in_unit(y_unit))
    units = x_unit, y_unit, x_unit * y_unit, x_unit**2, y_unit / x_unit, y_unit  # of x_bar, y_bar, s1, s2, m and c
    return simple.Working(*(figure * unit for figure, unit in zip(whole, units)))


def is_a_line(sample: Sample, fit: Fit) -> bool:
    X, _, row_weights = sample
    return len(X.names) == len(fit.weights) == 2 and X.blocks[1].codes is None and not row_weights


def with_line_by_loops(fit: Fit, sample: Sample) -> Fit:
    """Return the fit of one predictor with the loops' own m and c. The inverse still gives their standard errors."""
    line = exact_line(sample.X.blocks[1].numbers, sample.y)
    fit = fit._replace(weights=dict(zip(fit.weights, [line.c, line.m])))
    return fit._replace(sse=fit.squared_error(fit.sums))
