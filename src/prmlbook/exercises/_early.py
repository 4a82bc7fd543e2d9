"""Checkable answers of Exercises 1.1 to 1.20."""

from math import comb, exp, gamma, pi, sqrt

import numpy as np

from prmlbook import dimensionality, gaussian, probability
from prmlbook.exercises._question import Question

X, T = [0.5, -1.0, 2.0, 3.5], [1.0, 0.25, -2.0, 4.0]
MOMENTS = [(1.0, 2.0), (-0.5, 0.3), (3.0, 0.7)]
SAMPLES = [(X,), (T,), ([3.0, 8.0],)]
SIZES = [(3.0, 2), (0.5, 5), (2.0, 10)]
DIMENSIONS = [(D,) for D in (2, 3, 5, 10, 25)]
ORDERS = [(2, 2), (3, 2), (2, 5), (10, 3), (7, 6), (4, 1)]
BOXES = [0.2, 0.2, 0.6]

SQUARED = "The argument is the variance, not the standard deviation."
UP_TO = "Tell terms of degree exactly M from terms of degree up to M."

QUESTIONS = {
    "1.1a": Question(
        "A[i, j]",
        lambda x, i, j: np.sum(x ** (i + j)),
        [(X, 1, 2), (X, 0, 0), (T, 3, 2)],
        {
            "Multiplying powers adds the exponents.": lambda x, i, j: np.sum(
                x ** (i * j)
            )
        },
    ),
    "1.1b": Question(
        "T[i]",
        lambda x, t, i: np.sum(x**i * t),
        [(X, T, 2), (X, T, 0), (T, X, 3)],
        {"Only x is raised to the power.": lambda x, t, i: np.sum((x * t) ** i)},
    ),
    "1.2": Question(
        "the matrix that multiplies w",
        lambda A, lam: A + lam * np.eye(len(A)),
        [([[3, 1], [1, 2]], 0.5), ([[4, 2, 6], [2, 6, 8], [6, 8, 18]], 3.0)],
        {
            "Only the diagonal changes.": lambda A, lam: A + lam,
            "The half cancels the 2.": lambda A, lam: A + lam / 2 * np.eye(len(A)),
        },
    ),
    "1.3a": Question(
        "p(apple)",
        lambda: probability.evidence(BOXES, [3 / 10, 1 / 2, 3 / 10]),
        slips={"Weight each box by its prior: do not pool the fruit.": lambda: 7 / 22},
    ),
    "1.3b": Question(
        "p(green | orange)",
        lambda: probability.bayes(BOXES, [4 / 10, 1 / 2, 3 / 10])[2],
        slips={
            "That is p(orange | green).": lambda: 0.3,
            "That is the joint probability: divide by p(orange).": lambda: 0.18,
        },
    ),
    "1.4": Question(
        "the mode of y = exp(x)",
        lambda mu, variance: exp(mu - variance),
        MOMENTS,
        {"You have left out the Jacobian.": lambda mu, variance: exp(mu)},
    ),
    "1.5": Question(
        "var[f], from E[f] and E[f**2]",
        lambda mean, mean_square: mean_square - mean**2,
        [(2.0, 7.0), (-0.5, 1.0), (3.0, 9.5)],
        {"Square the mean.": lambda mean, mean_square: mean_square - mean},
    ),
    "1.6": Question("cov[x, y]", lambda: 0),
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
    "1.14": Question(
        "the number of independent parameters",
        lambda D: D * (D + 1) // 2,
        DIMENSIONS,
        {
            "The entries ij and ji multiply the same term.": lambda D: D * D,
            "Count the diagonal too.": lambda D: D * (D - 1) // 2,
        },
        exact=True,
    ),
    "1.15": Question(
        "n(D, M)",
        lambda D, M: comb(D + M - 1, M),
        ORDERS,
        {UP_TO: dimensionality.coefficient_count, "An index may repeat.": comb},
        exact=True,
    ),
    "1.16a": Question(
        "N(D, M)",
        dimensionality.coefficient_count,
        ORDERS,
        {UP_TO: lambda D, M: comb(D + M - 1, M)},
        exact=True,
    ),
    "1.16b": Question(
        "N(10, 3)", lambda: comb(13, 3), slips={UP_TO: lambda: comb(12, 3)}, exact=True
    ),
    "1.16c": Question(
        "N(100, 3)",
        lambda: comb(103, 3),
        slips={UP_TO: lambda: comb(102, 3)},
        exact=True,
    ),
    "1.17": Question(
        "Gamma(x + 2) / Gamma(x)",
        lambda x: gamma(x + 2) / gamma(x),
        [(0.5,), (3.0,), (4.2,)],
        {"Gamma(x) is (x - 1)!, not x!.": lambda x: (x + 1) * (x + 2)},
    ),
    "1.18a": Question(
        "the surface area",
        dimensionality.sphere_area,
        DIMENSIONS,
        {"That is the volume.": dimensionality.ball_volume},
    ),
    "1.18b": Question(
        "the volume",
        dimensionality.ball_volume,
        DIMENSIONS,
        {"That is the surface area.": dimensionality.sphere_area},
    ),
    "1.19a": Question(
        "volume of the ball / volume of the cube",
        lambda D: dimensionality.ball_volume(D) / 2**D,
        DIMENSIONS,
        {"The cube's side is twice the radius.": dimensionality.ball_volume},
    ),
    "1.19b": Question(
        "distance to a corner / distance to a face",
        lambda D: sqrt(D),
        DIMENSIONS,
        {"That is the ratio of the squared distances.": lambda D: D},
    ),
    "1.20a": Question(
        "the radius of the peak",
        lambda D, sigma: sigma * sqrt(D - 1),
        [(2, 1.5), (10, 0.5), (100, 2.0)],
        {"That is the limit for large D.": lambda D, sigma: sigma * sqrt(D)},
    ),
    "1.20b": Question(
        "c",
        lambda: 1,
        slips={
            "That is the misprinted value.": lambda: 1.5,
            "Both factors of p(r) give a term of second order.": lambda: 0.5,
        },
    ),
}
