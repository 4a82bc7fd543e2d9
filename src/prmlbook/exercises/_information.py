"""The questions on entropy and mutual information."""

from collections.abc import Callable, Mapping, Sequence
from math import log, pi
from typing import Any

import numpy as np

from prmlbook import information
from prmlbook.exercises._question import Question

TABLE = np.array([[1, 1], [0, 1]]) / 3
UNWEIGHTED = {"Weight each case by its probability.": lambda: log(2)}


def _in_nats(
    asks: str,
    right: Callable[..., float],
    cases: Sequence[tuple[Any, ...]] = ((),),
    slips: Mapping[str, Callable[..., Any]] | None = None,
) -> Question:
    units = {
        "That is in bits: use the natural logarithm.": lambda *v: right(*v) / log(2),
        "Use the natural logarithm, not base 10.": lambda *v: right(*v) / log(10),
        "Check the sign.": lambda *v: -right(*v),
    }
    return Question(f"{asks}, in nats", right, cases, {**units, **(slips or {})})


def _gaussian_kl(mu: float, sigma: float, m: float, s: float) -> float:
    return information.gaussian_kl(mu, sigma**2, m, s**2)


QUESTIONS = {
    "1.28": Question(
        "h(p)",
        lambda p: information.information_content(p, base=2),
        [(0.5,), (0.1,), (0.9,)],
        {"That is in nats, but this unit is the bit.": lambda p: -log(p)},
    ),
    "1.29": _in_nats("the largest entropy", lambda M: log(M), [(2,), (6,), (30,)]),
    "1.30": _in_nats(
        "KL(p || q)",
        _gaussian_kl,
        [(0.0, 1.0, 1.0, 2.0), (2.0, 0.5, -1.0, 0.7), (1.0, 3.0, 1.0, 1.5)],
        {
            "That is KL(q || p).": lambda *v: _gaussian_kl(*v[2:], *v[:2]),
            "A constant term is missing.": lambda *v: _gaussian_kl(*v) + 0.5,
            "The arguments are standard deviations.": information.gaussian_kl,
        },
    ),
    "1.31": _in_nats(
        "H[x] + H[y] - H[x, y]",
        lambda joint: information.mutual_information(joint),
        [([[0.4, 0.1], [0.2, 0.3]],), ([[0.1, 0.2, 0.1], [0.3, 0.05, 0.25]],)],
    ),
    "1.32": _in_nats(
        "H[y] - H[x]",
        lambda A: np.linalg.slogdet(A).logabsdet,
        [([[2, 1], [0, 3]],), ([[1, 2], [3, 1]],), ([[0.5, 0], [0, -0.2]],)],
    ),
    "1.34": Question(
        "[lambda_1, lambda_2, lambda_3]",
        lambda mu, variance: [1 - log(2 * pi * variance) / 2, 0, -1 / (2 * variance)],
        [(1.0, 2.0), (-0.5, 0.3)],
        {
            "Check the sign of the last.": lambda mu, v: [
                1 - log(2 * pi * v) / 2,
                0,
                1 / (2 * v),
            ]
        },
    ),
    "1.35": _in_nats(
        "the entropy",
        information.gaussian_entropy,
        [(2.0,), (0.01,), (9.0,)],
        {"The exponent adds to it too.": lambda v: log(2 * pi * v) / 2},
    ),
    "1.37": Question(
        "H[x, y]",
        lambda H_x, H_y_given_x: H_x + H_y_given_x,
        [(0.7, 0.4), (2.0, 1.5)],
        {"The logarithm turns the product into a sum.": lambda a, b: a * b},
    ),
    "1.39a": _in_nats("H[x]", lambda: information.entropy(TABLE.sum(axis=1))),
    "1.39b": _in_nats("H[y]", lambda: information.entropy(TABLE.sum(axis=0))),
    "1.39c": _in_nats(
        "H[y | x]", lambda: information.conditional_entropy(TABLE), slips=UNWEIGHTED
    ),
    "1.39d": _in_nats(
        "H[x | y]", lambda: information.conditional_entropy(TABLE.T), slips=UNWEIGHTED
    ),
    "1.39e": _in_nats("H[x, y]", lambda: information.entropy(TABLE)),
    "1.39f": _in_nats("I[x, y]", lambda: information.mutual_information(TABLE)),
    "1.41": Question(
        "I[x, y]",
        lambda H_x, H_y, H_xy: H_x + H_y - H_xy,
        [(0.7, 0.6, 1.0), (2.0, 1.5, 2.2)],
        {"Check the sign.": lambda H_x, H_y, H_xy: H_xy - H_x - H_y},
    ),
}
