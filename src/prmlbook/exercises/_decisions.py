"""The questions on decisions and losses."""

from math import exp, log

import numpy as np

from prmlbook import decision, probability
from prmlbook.exercises._question import Question

LOSS = [[0, 20, 4], [1, 0, 6], [2, 1, 0]]
TARGETS = [[0, 1], [2, -1], [7, 3]]

QUESTIONS = {
    "1.21": Question(
        "the bound",
        lambda d: exp(-(d**2) / 8) / 2,
        [(0.0,), (1.0,), (3.0,)],
        {"The joint densities include the priors.": lambda d: exp(-(d**2) / 8)},
    ),
    "1.22": Question(
        "the risk of each decision",
        lambda posterior: 1 - posterior,
        [([0.2, 0.8],), ([0.5, 0.3, 0.2],)],
        {"That is the chance of being right.": lambda posterior: posterior},
    ),
    "1.23": Question(
        "the best decision",
        lambda L, likelihood, prior: decision.decide(
            probability.bayes(prior, likelihood), L
        ),
        [
            (LOSS, [0.3, 0.6, 0.1], [0.2, 0.4, 0.4]),
            (LOSS, [0.1, 0.9, 0.1], [0.01, 0.9, 0.09]),
            (LOSS, [0.1, 0.1, 0.9], [0.1, 0.1, 0.8]),
            (LOSS, [0.5, 0.5, 0.5], [0.02, 0.03, 0.95]),
        ],
        {
            "The truth is in the rows.": lambda L, f, p: np.argmin(L @ (f * p)),
            "You have left out the priors.": lambda L, f, p: np.argmin(f @ L),
            "You have left out the losses.": lambda L, f, p: np.argmax(f * p),
        },
        exact=True,
    ),
    "1.24": Question(
        "theta",
        lambda lam: 1 - lam,
        [(0.1,), (0.25,), (0.4,)],
        {"Dearer rejection should mean less of it.": lambda lam: lam},
    ),
    "1.25": Question(
        "the best prediction",
        lambda targets, p: p @ targets,
        [(TARGETS, [0.5, 0.3, 0.2]), (TARGETS, [0.1, 0.1, 0.8])],
        {"Weight each target by its probability.": lambda t, p: t.mean(axis=0)},
    ),
    "1.26": Question(
        "the expected loss",
        lambda y, mean, covariance: np.sum((y - mean) ** 2) + np.trace(covariance),
        [([1, 2], [0, 4], [[2, 1], [1, 3]]), ([0, 0], [1, 1], [[1, -0.5], [-0.5, 4]])],
        {
            "Add the irreducible noise.": lambda y, m, C: np.sum((y - m) ** 2),
            "Only the variances count.": lambda y, m, C: np.sum((y - m) ** 2) + C.sum(),
        },
    ),
    "1.27": Question(
        "the best prediction at q = 1",
        lambda rate: log(2) / rate,
        [(1.0,), (0.2,), (3.0,)],
        {"That is the mean, which is best at q = 2.": lambda rate: 1 / rate},
    ),
}
