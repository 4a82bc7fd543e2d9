"""The questions on fitting and probability."""

from math import exp

import numpy as np

from prmlbook import probability
from prmlbook.exercises._question import Question

X, T = [0.5, -1.0, 2.0, 3.5], [1.0, 0.25, -2.0, 4.0]
MOMENTS = [(1.0, 2.0), (-0.5, 0.3), (3.0, 0.7)]
BOXES = [0.2, 0.2, 0.6]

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
}
