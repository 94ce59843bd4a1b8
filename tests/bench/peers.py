"""What the Python peers do: read, drop duplicates, fill gaps, fit, and score a hold-out."""

import sys
import warnings


def floor(path):
    """The least that pure Python can spend: one pass of csv.reader and float."""
    import csv

    with open(path, newline="") as file:
        rows = csv.reader(file)
        next(rows)
        for row in rows:
            list(map(float, row))


def fit_and_score(peer, path, target, separator):
    import numpy as np
    import pandas as pd

    table = pd.read_csv(path, sep=separator, decimal="," if separator == ";" else ".").drop_duplicates()
    table = table.fillna(table.mean(numeric_only=True))
    y = table.pop(target).to_numpy(float)
    X = pd.get_dummies(table, drop_first=True).to_numpy(float)
    train, *held_out = np.split(np.random.default_rng(0).permutation(len(y)), [len(y) * 6 // 10, len(y) * 8 // 10])
    if peer == "scikit-learn":
        from sklearn.linear_model import LinearRegression

        predict = LinearRegression().fit(X[train], y[train]).predict
    else:
        X = np.column_stack([np.ones(len(y)), X])
        if peer == "statsmodels":
            import statsmodels.api as sm

            warnings.simplefilter("ignore")  # it warns of aliased terms
            predict = sm.OLS(y[train], X[train]).fit().predict
        else:
            predict = (np.linalg.inv(X[train].T @ X[train]) @ X[train].T @ y[train]).__rmatmul__
    for rows in held_out:
        print(np.sqrt(np.mean((y[rows] - predict(X[rows])) ** 2)))


if __name__ == "__main__":
    if sys.argv[1] == "floor":
        floor(sys.argv[2])
    else:
        fit_and_score(*sys.argv[1:])
