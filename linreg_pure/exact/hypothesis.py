"""How far are some of the weights from zero, taken together?"""

from __future__ import annotations

from fractions import Fraction

from ..textbook.matrix import dot, times
from .elimination import reduce
from .fit import ALIAS_SHARE, ZERO, Fit, Weights, shares_in_alias
from .scaled import from_ratios
from .symmetric import Ints, Sandwich, Symmetric


def distance_from_zero(fit: Fit, V: Symmetric, names: list[str]) -> tuple[Fraction, int] | None:
    """Return w^T V^-1 w over these terms, and its degrees of freedom. There is none if V has no inverse.

    With V = (X^T X)^-1, this is how much the SSE would rise without the terms. But then an aliased
    term could come back in, and do the work of those that had explained it. That part does not count.
    """
    tested = [name for name in names if name in fit.weights]
    stand_ins = [
        {name: fit.aliases[aliased][name] for name in shares_in_alias(fit, aliased)}
        for aliased in fit.aliases
        if aliased not in names
    ]
    if isinstance(V, Sandwich) and 2 * len(tested) > len(V.names):
        # V^-1 is X^T X M^-1 X^T X, which spares multiplying V out. The untested terms are then free to stand in.
        M = V.filling.cut(sorted(V.names, key=lambda name: -V.filling.ints[V.filling.index[name]].count(0)))
        free = [{name: Fraction(1)} for name in set(V.names).difference(tested)]
        vectors = [fit.sums.matrix.cut(M.names).applied_to(vector) for vector in (*free, *stand_ins, fit.weights)]
        if found := _distance(fit, M, vectors, V.bits):
            return found
    return _distance(fit, V.cut(tested), [*stand_ins, fit.weights], V.bits)


def _distance(fit: Fit, V: Symmetric, vectors: list[Weights], bits: int) -> tuple[Fraction, int] | None:
    """Return v^T V^-1 v for the last vector, once the others have been taken from it as far as they can."""
    scaled = [from_ratios(vector.get(name, 0) / unit for name, unit in zip(V.names, V.units)) for vector in vectors]
    products, scale, rank = _products_under_inverse(
        V.ints, [vector.ints for vector in scaled], bits, Fraction(2**24, 2**bits)
    )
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
