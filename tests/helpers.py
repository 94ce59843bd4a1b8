"""Shared by the tests: a least-squares solution that owes nothing to the package, and ways to run it."""

import io
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

from linreg_pure import analyze

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "data"


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def determinant(A):
    if not A:
        return 1
    return sum((-1) ** j * A[0][j] * determinant([row[:j] + row[j + 1 :] for row in A[1:]]) for j in range(len(A)))


def cramer(X, y):
    """Solve the normal equation by Cramer's rule, in fractions. X has no column of ones. None if it is singular."""
    columns = [[1] * len(y), *zip(*X)]
    A = [[dot(a, b) for b in columns] for a in columns]
    b = [dot(a, y) for a in columns]
    whole = determinant(A)
    swapped = ([[*row[:j], value, *row[j + 1 :]] for row, value in zip(A, b)] for j in range(len(A)))
    return [Fraction(determinant(matrix)) / whole for matrix in swapped] if whole else None


def run(text, **options):
    return analyze(io.StringIO(text, newline=""), **options)


def figures(text, **options):
    return run(text, **options).to_dict()


def estimates(text, **options):
    return {name: own["estimate"] for name, own in figures(text, **options)["coefficients"].items()}


def csv_text(header, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [header.split(","), *rows])


def command(*arguments, cwd=ROOT, launcher=("-m", "linreg_pure"), **more):
    return subprocess.run(
        [sys.executable, *launcher, *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8", **more
    )
