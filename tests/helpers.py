"""Shared by the tests: a least-squares solution that owes nothing to the package, and ways to run it."""

import io
import random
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
    return {name: term["estimate"] for name, term in figures(text, **options)["coefficients"].items()}


def csv_text(header, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [header.split(","), *rows])


def command(*arguments, cwd=ROOT, launcher=("-m", "linreg_pure"), **more):
    return subprocess.run(
        [sys.executable, *launcher, *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8", **more
    )


def noisy_rows(n=30):
    """Rows of a, b, g, h, y, in which nothing depends on anything else."""
    rng = random.Random(n)
    return [
        [rng.randrange(1, 999), rng.randrange(1, 999), "uvw"[i % 3], "pq"[i % 2], rng.randrange(999)] for i in range(n)
    ]


def noisy_table(rows=None):
    return csv_text("a,b,g,h,y", rows or noisy_rows())


def exact_sse(X, y):
    """Return the least SSE and the rank, by Gram-Schmidt in fractions. X is a list of columns."""
    basis = []
    for column in [*X, y]:
        left = list(map(Fraction, column))
        for other, size in basis:
            share = dot(left, other) / size
            left = [a - share * b for a, b in zip(left, other)]
        if column is not y and any(left):
            basis.append((left, dot(left, left)))
    return dot(left, left), len(basis)


def scored(folder, fitted, new, *arguments, **options):
    """Fit one text, save the model, and return what the command prints for another."""
    run(fitted, save=folder / "m.json", **options)
    return command("-", "--model", folder / "m.json", *arguments, input=new)
