"""Loss functions for regression: Section 1.5.5.

A distribution over the target is a list of values ``t`` with probabilities ``p``. For
a density, use a fine grid.
"""

import numpy as np
from numpy.typing import ArrayLike

from prmlbook import _checks as checks
from prmlbook import probability
from prmlbook._checks import Array

__all__ = ["best_prediction", "decompose", "expected_minkowski"]

MAX_VALUES = 20_000


@checks.no_overflow
def expected_minkowski(y: float, t: ArrayLike, p: ArrayLike, q: float) -> float:
    r"""Return (1.91) at one input, :math:`\sum_t |y - t|^q \, p(t)`.

    Examples
    --------
    >>> from prmlbook import losses
    >>> losses.expected_minkowski(1, t=[0, 4], p=[0.75, 0.25], q=2)
    3.0
    """
    y = checks.number("y", y)
    t, p = checks.vectors(t=t, p=p)
    q = checks.positive("q", q)
    return probability.expectation(p, np.abs(y - t) ** q)


@checks.no_overflow
def best_prediction(t: ArrayLike, p: ArrayLike, q: float) -> float:
    r"""Return the y that minimises (1.91), for at most 20,000 values.

    For :math:`q \le 1` the loss is concave between the values, so one of them is best;
    a tie goes to the first. For :math:`q > 1` it is convex, and its slope has one zero.

    Examples
    --------
    >>> from prmlbook import losses
    >>> [round(losses.best_prediction([0, 4], [0.75, 0.25], q), 9) for q in (1, 2)]
    [0.0, 1.0]
    """
    t, p = checks.vectors(t=t, p=p)
    p = checks.distribution("p", p)
    q = checks.positive("q", q)
    checks.integer("the length of t", len(t), 1, MAX_VALUES)
    t, p = t[p > 0], p[p > 0]
    if q <= 1 or np.ptp(t) == 0:
        return float(t[np.argmin([p @ np.abs(y - t) ** q for y in t])])
    low, high = t.min(), t.max()
    for _ in range(100):
        y = (low + high) / 2
        gap = (y - t) / np.abs(y - t).max()  # scaled, so that no power overflows
        slope = p @ (np.sign(gap) * np.abs(gap) ** (q - 1))
        low, high = (low, y) if slope > 0 else (y, high)
    return float(low)


@checks.no_overflow
def decompose(joint: ArrayLike, t: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    r"""Return the avoidable and the irreducible part of the squared loss (1.90).

    .. math:: \mathbb{E}[L] = \mathbb{E}_x[(y(x) - \mathbb{E}[t \mid x])^2]
        + \mathbb{E}_x[\operatorname{var}[t \mid x]]

    ``joint`` has a row for each input, whose prediction is in ``y``, and a column for
    each value in ``t``.

    Examples
    --------
    >>> from prmlbook import losses
    >>> losses.decompose([[0.25, 0.25], [0, 0.5]], t=[0, 2], y=[1, 0])
    (2.0, 0.5)
    """
    joint = checks.joint("joint", joint)
    t = checks.vector("t", t)
    y = checks.vector("y", y)
    checks.equal("shapes", joint=joint.shape, **{"y by t": (len(y), len(t))})
    p_x, _ = probability.marginals(joint)
    mean: Array = probability.conditional_expectation(joint, t)
    noise = [probability.variance(p, t) for p in probability.conditional(joint)]
    return float(p_x @ (y - mean) ** 2), float(p_x @ noise)
