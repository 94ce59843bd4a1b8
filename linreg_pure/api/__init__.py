"""The Python names.

line           fit_line
estimator      LinearRegression
functions      invert, rmse, r_squared and scatter
result         analyze, and what it returns
predictor      load, and predicting with a model
documents      a run as text, JSON, Markdown, HTML or CSV
inputs         what the data came from
destinations   where a file may be written
"""
