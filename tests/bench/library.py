"""Time the Python names inside one process, after their imports: the part of run.py called library."""

import csv
import random
import tempfile
import timeit
from functools import partial
from pathlib import Path

from linreg_pure import LinearRegression, analyze, fit_line


def main(path):
    rng = random.Random(0)
    for n in (10, 10_000, 1_000_000):
        print(f"\n{n:,} rows of floats in lists")
        X = [[round(rng.gauss(0, 9), 3) for _ in range(5)] for _ in range(n)]
        y = [round(sum(row) + rng.gauss(0, 1), 3) for row in X]
        records = [dict(zip("abcdey", [*row, value])) for row, value in zip(X, y)]
        with open(path, "w", newline="") as file:
            csv.writer(file).writerows([records[0], *(record.values() for record in records)])
        jobs = {
            "fit_line": partial(fit_line, [row[0] for row in X], y),
            "fit, 5 columns": partial(LinearRegression().fit, X, y),
            "predict": partial(LinearRegression().fit(X[:10], y[:10]).predict, X),
            "analyze, dicts": partial(analyze, records),
            "analyze, dict of lists": partial(analyze, {name: [row[name] for row in records] for name in "abcdey"}),
            "analyze, the same as CSV": partial(analyze, path),
        }
        for name, job in jobs.items():
            print(f"  {name:28}{1000 * min(timeit.repeat(job, number=1, repeat=3)):10.2f} ms", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "table.csv"))
