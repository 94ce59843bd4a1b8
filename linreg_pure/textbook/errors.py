"""The one error that bad input raises."""


class RegressionError(ValueError):
    """The input cannot be used. The message says what is wrong."""
