"""How sure is the answer? The solver knows no statistics; they are all here.

tails         p-values from the t, F and chi-square distributions
summary       standard errors, intervals and the figures for the whole fit
residuals     each row's residual and leverage, and the robust covariance made of them
diagnostics   checks of the assumptions behind those figures
"""
