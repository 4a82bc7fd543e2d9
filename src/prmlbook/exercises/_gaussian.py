"""The questions on the Gaussian."""

from math import pi, sqrt

import numpy as np

from prmlbook import gaussian
from prmlbook.exercises._question import Question

MOMENTS = [(1.0, 2.0), (-0.5, 0.3), (3.0, 0.7)]
SAMPLES = [([0.5, -1.0, 2.0, 3.5],), ([1.0, 0.25, -2.0, 4.0],), ([3.0, 8.0],)]
SIZES = [(3.0, 2), (0.5, 5), (2.0, 10)]
SQUARED = "The argument is the variance, not the standard deviation."

QUESTIONS = {
    "1.7": Question(
        "I",
        lambda variance: sqrt(2 * pi * variance),
        [(2.0,), (0.3,), (9.0,)],
        {
            "That is the square of I.": lambda variance: 2 * pi * variance,
            SQUARED: lambda variance: sqrt(2 * pi) * variance,
        },
    ),
    "1.8": Question(
        "E[x**2]",
        lambda mu, variance: mu**2 + variance,
        MOMENTS,
        {
            "That is E[(x - mu)**2].": lambda mu, variance: variance,
            SQUARED: lambda mu, variance: mu**2 + variance**2,
        },
    ),
    "1.9": Question(
        "the mode",
        lambda mu, Sigma: mu,
        [([1, -2], [[2, 1], [1, 3]]), ([0.5, 4], [[1, 0], [0, 5]])],
    ),
    "1.10": Question(
        "the standard deviation of x + z",
        lambda sd_x, sd_z: np.hypot(sd_x, sd_z),
        [(3.0, 4.0), (1.0, 1.0), (0.2, 5.0)],
        {"Variances add, not standard deviations.": lambda sd_x, sd_z: sd_x + sd_z},
    ),
    "1.11a": Question("the estimate of the mean", gaussian.ml_mean, SAMPLES),
    "1.11b": Question(
        "the estimate of the variance",
        gaussian.ml_variance,
        SAMPLES,
        {"Maximum likelihood divides by N, not N - 1.": gaussian.unbiased_variance},
    ),
    "1.12": Question(
        "the expectation of the estimated variance",
        lambda variance, N: (N - 1) / N * variance,
        SIZES,
        {
            "The sample mean is random too.": lambda variance, N: variance,
            "You have swapped N and N - 1.": lambda variance, N: N / (N - 1) * variance,
        },
    ),
    "1.13": Question(
        "the expectation of the estimate",
        lambda variance, N: variance,
        SIZES,
        {"No mean is fitted here.": lambda variance, N: (N - 1) / N * variance},
    ),
}
