"""What a fit can tell about other models without fitting them: with fewer terms, or with more."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Optional

from ..textbook.gauss_jordan import Row, eliminate
from ..textbook.matrix import dot, times
from .design import INTERCEPT
from .elimination import reduce
from .fit import ALIAS_SHARE, ZERO, Fit, Weights, shares_in_alias
from .scaled import from_ratios
from .sums import Y
from .symmetric import Ints, Sandwich, Symmetric


def distance_from_zero(fit: Fit, V: Symmetric, names: list[str]) -> Optional[tuple[Fraction, int]]:
    """Return w^T V^-1 w over these terms, and its degrees of freedom. There is none if V has no inverse.

    With V = (X^T X)^-1, this is how much the SSE would rise without the terms. But then an aliased
    term could come back in, and do the work of those that had explained it. That part does not count.
    """
    tested = [name for name in names if name in fit.weights]
    untested = [aliased for aliased in fit.aliases if aliased not in names]
    stand_ins = [{name: fit.aliases[each][name] for name in shares_in_alias(fit, each)} for each in untested]
    if isinstance(V, Sandwich) and 2 * len(tested) > len(V.names):
        # V^-1 is X^T X M^-1 X^T X, which spares multiplying V out. The untested terms are then free to stand in.
        M = V.filling.cut(sorted(V.names, key=lambda name: -V.filling.ints[V.filling.index[name]].count(0)))
        free = [{name: Fraction(1)} for name in set(V.names).difference(tested)]
        vectors = [fit.sums.matrix.cut(M.names).applied_to(vector) for vector in (*free, *stand_ins, fit.weights)]
        if found := _distance(fit, M, vectors, V.bits):
            return found
    return _distance(fit, V.cut(tested), [*stand_ins, fit.weights], V.bits)


def _distance(fit: Fit, V: Symmetric, vectors: list[Weights], bits: int) -> Optional[tuple[Fraction, int]]:
    """Return v^T V^-1 v for the last vector, once the others have been taken from it as far as they can."""
    scaled = [from_ratios(vector.get(name, 0) / unit for name, unit in zip(V.names, V.units)) for vector in vectors]
    products, scale, rank = _products_under_inverse(V.ints, [v.ints for v in scaled], bits, Fraction(2**24, 2**bits))
    if rank < len(V.names):
        return None
    # This is least squares again: the last vector is the target, and the others are its predictors.
    XtX, Xty, yty = products[:-1], products[-1][:-1], products[-1][-1]
    explained, explained_unit, returned = _products_under_inverse(XtX, [Xty], bits, ALIAS_SHARE**2)
    left = fit.unless_rounding(yty - explained[0][0] * explained_unit, Fraction(yty))
    return max(left, ZERO) * scale * scaled[-1].unit ** 2 / V.unit, rank - returned


def _products_under_inverse(A: Ints, vectors: Ints, resolution: int, least: Fraction) -> tuple[Ints, Fraction, int]:
    """Return a^T A^-1 b for each pair of vectors, as whole numbers and their unit, and the rank of A.

    A column of A counts only if more than the share `least` of its diagonal is left.
    """
    floors = [least * abs(row[j]) for j, row in enumerate(A)]
    kept, right, exponents, bits, _ = reduce(A, floors, resolution, lost=0)
    top, inverse = max(exponents, default=0), [right[j] for j in kept]
    scaled = [[value << top - e for value, e in zip(vector, exponents)] for vector in vectors]
    solved = [times(inverse, vector) for vector in scaled]
    return [[dot([a[j] for j in kept], b) for b in solved] for a in scaled], Fraction(1, 1 << bits + 2 * top), len(kept)


def inflation(fit: Fit, names: list[str]) -> Fraction:
    """Return the GVIF of some terms: det(their part of X^T X, centred) * det(their part of its inverse)."""
    if 2 * len(names) > len(fit.weights):  # the other terms have the same GVIF, and are fewer
        names = [name for name in fit.weights if name != INTERCEPT and name not in names]
    if len(names) == 1:
        return fit.variation(names[0]) * fit.inverse.entry(names[0], names[0])
    centred = _determinant(fit.sums.matrix.cut([INTERCEPT, *names] if fit.intercept else names))
    return centred / (fit.sums.total_weight if fit.intercept else 1) * _determinant(fit.inverse.cut(names))


def _determinant(A: Symmetric) -> Fraction:
    """Return the product of the pivots."""
    kept, _, exponents, bits, _ = reduce(A.ints, [ZERO] * len(A.names), 0, lost=0)
    pivots = (Fraction(kept.get(k, 0) << 2 * e, 1 << bits) for k, e in enumerate(exponents))
    return math.prod((pivot * unit**2 * A.unit for pivot, unit in zip(pivots, A.units)), start=Fraction(1))


def gains(fit: Fit, sums: Symmetric, candidates: list[list[str]]) -> Iterator[tuple[float, int]]:
    """Yield the share of the SSE that each list of further columns would remove, and its degrees of freedom."""
    B, index = fit.inverse, sums.index
    scales, unit = from_ratios(scale * sums.units[index[name]] for name, scale in zip(B.names, B.units))
    top, bottom = (unit**2 * B.unit * sums.unit).as_integer_ratio()
    names = [Y, *(name for candidate in candidates for name in candidate)]
    Xtz = {z: [sums.ints[index[z]][index[x]] * scale for x, scale in zip(B.names, scales)] for z in names}
    BXtz = {z: times(B.ints, Xtz[z]) for z in names}

    def left(a: str, b: str) -> int:
        """Return a . b once the fit's own terms have been taken out of both, or 0 if only rounding is left."""
        whole = sums.ints[index[a]][index[b]] * bottom
        rest: int = whole - dot(Xtz[a], BXtz[b]) * top
        return rest if abs(rest) * fit.noise.denominator > abs(whole) << fit.lost else 0

    for candidate in candidates:
        sizes = {z: math.isqrt(size) for z in [*candidate, Y] if (size := left(z, z)) > 0}
        rows = [Row(left(a, b) / (sizes[a] * sizes[b]) for b in sizes) for a in sizes]
        steps = list(eliminate(rows, lambda rows, k: k if k < len(rows) - 1 and rows[k][k] > 1e-9 else None))
        yield (1 - max(rows[-1][-1], 0.0), len(steps)) if Y in sizes else (0.0, 0)
