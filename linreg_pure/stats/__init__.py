"""How sure is the answer? The solver knows no statistics; they are all here.

tails         p-values from the t, F and chi-square distributions
residuals     each row's residual, leverage and influence
covariance    how the weights would vary: classical, robust or clustered
tests         F tests of several weights at once: of the whole fit, and of each term
summary       standard errors, intervals and the figures for the whole fit
holdout       the tutorial's recipe: the fit with its gaps filled, and the hold-out check
comparison    several models on the same rows
diagnostics   checks of the assumptions behind all these
"""
