"""The questions on the Gaussian."""

from math import pi, sqrt

import numpy as np

from prmlbook import gaussian
from prmlbook.exercises._question import Question

MOMENTS = [(1.0, 2.0), (-0.5, 0.3), (3.0, 0.7)]
SAMPLES = [([0.5, -1.0, 2.0, 3.5],), ([1.0, 0.25, -2.0, 4.0],), ([3.0, 8.0],)]
SIZES = [(3.0, 2), (0.5, 5), (2.0, 10)]
OBSERVED = [1, 2, 4, 9]
SQUARED = "You have squared the variance."
ROOTED = "You have a standard deviation where a variance belongs."
UNBIASED = "That is the unbiased estimate, which does not maximise the likelihood."
UNFITTED = "No mean is fitted here."


def _with_sigma(variance: float, **others: float) -> dict[str, float]:
    return {**others, "sigma": sqrt(variance)}


QUESTIONS = {
    "1.7": Question(
        "the integral I",
        lambda variance: sqrt(2 * pi * variance),
        [(2.0,), (0.3,), (9.0,)],
        {
            "That is the square of I.": lambda variance: 2 * pi * variance,
            SQUARED: lambda variance: sqrt(2 * pi) * variance,
        },
    ),
    "1.7b": Question(
        "the integral of exp(-a * (x - 3)**2) over the whole line",
        lambda a: sqrt(pi / a),
        [(0.3,), (2.0,), (7.0,)],
        {
            "That is the square of the integral.": lambda a: pi / a,
            "Match the exponents again, and mind the 2.": lambda a: sqrt(2 * pi / a),
            "A larger a makes the curve narrower.": lambda a: sqrt(2 * pi * a),
        },
    ),
    "1.8": Question(
        "E[x**2]",
        lambda mu, variance: mu**2 + variance,
        MOMENTS,
        {
            "That is the second moment about mu, not about zero.": lambda mu, v: v,
            "That is the square of the mean.": lambda mu, v: mu**2,
            SQUARED: lambda mu, v: mu**2 + v**2,
            ROOTED: lambda mu, v: mu**2 + sqrt(v),
        },
        symbols=_with_sigma,
    ),
    "1.9": Question(
        "the mode",
        lambda mu, Sigma: mu,
        [([1, -2], [[2, 1], [1, 3]]), ([0.5, 4], [[1, 0], [0, 5]])],
    ),
    "1.9b": Question(
        "the mode of the density proportional to exp(-x**2 + 6 * x)",
        lambda: 3,
        slips={
            "Check the sign.": lambda: -3,
            "Expand your square again, and mind the 2.": lambda: 6,
            "That is the largest value of the exponent, not its place.": lambda: 9,
        },
        exact=True,
    ),
    "1.9c": Question(
        "the density at the mode, for the covariance matrix [[2, 1], [1, 3]]",
        lambda: 1 / (2 * pi * sqrt(5)),
        slips={
            "The determinant is under a square root.": lambda: 1 / (2 * pi * 5),
            "The power of 2 pi depends on the dimension.": lambda: 1 / sqrt(2 * pi * 5),
            "The entries off the diagonal count too.": lambda: 1 / (2 * pi * sqrt(6)),
        },
    ),
    "1.10": Question(
        "the standard deviation of x + z",
        lambda sd_x, sd_z: np.hypot(sd_x, sd_z),
        [(3.0, 4.0), (1.5, 0.7), (0.2, 5.0)],
        {
            "Variances add, not standard deviations.": lambda a, b: a + b,
            "That is the variance of the sum.": lambda a, b: a**2 + b**2,
        },
        symbols=lambda sd_x, sd_z: {"s_x": sd_x, "s_z": sd_z},
    ),
    "1.11a": Question("the estimate of the mean", gaussian.ml_mean, SAMPLES),
    "1.11b": Question(
        "the estimate of the variance",
        gaussian.ml_variance,
        SAMPLES,
        {UNBIASED: gaussian.unbiased_variance},
    ),
    "1.11c": Question(
        "the estimate of the mean from 1, 2, 4 and 9",
        lambda: gaussian.ml_mean(OBSERVED),
        slips={
            "That is the median, which minimises the absolute errors.": lambda: 3,
            "That is the middle of the range, but every point counts.": lambda: 5,
        },
        exact=True,
    ),
    "1.11d": Question(
        "the estimate of the variance from 1, 2, 4 and 9",
        lambda: gaussian.ml_variance(OBSERVED),
        slips={
            UNBIASED: lambda: gaussian.unbiased_variance(OBSERVED),
            ROOTED: lambda: sqrt(gaussian.ml_variance(OBSERVED)),
            "Measure the scatter about the fitted mean, not about zero.": lambda: 25.5,
        },
    ),
    "1.12": Question(
        "the expectation of the estimated variance",
        lambda variance, N: (N - 1) / N * variance,
        SIZES,
        {
            "The sample mean is random too.": lambda v, N: v,
            "You have swapped N and N - 1.": lambda v, N: N / (N - 1) * v,
            "That is the variance of the sample mean.": lambda v, N: v / N,
            ROOTED: lambda v, N: (N - 1) / N * sqrt(v),
        },
        symbols=_with_sigma,
    ),
    "1.13": Question(
        "the expectation of the estimate",
        lambda variance, N: variance,
        SIZES,
        {UNFITTED: lambda variance, N: (N - 1) / N * variance},
    ),
    "1.13b": Question(
        "the expectation with a fixed number c in place of mu",
        lambda mu, variance, c, N: variance + (mu - c) ** 2,
        [(1.0, 2.0, 3.5, 2), (-0.5, 0.3, 0.2, 5), (3.0, 0.7, -1.0, 10)],
        {
            "That holds only if c is the true mean.": lambda mu, v, c, N: v,
            UNFITTED: lambda mu, v, c, N: (N - 1) / N * v + (mu - c) ** 2,
            "The error in c is in every term, so it does not average away.": (
                lambda mu, v, c, N: v + (mu - c) ** 2 / N
            ),
        },
        symbols=_with_sigma,
    ),
}
