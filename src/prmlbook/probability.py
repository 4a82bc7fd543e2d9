"""Discrete probability and averages: Section 1.2, Section 1.2.2 and Section 1.2.3.

A joint table has a row for each value of x and a column for each value of y.
Probabilities must sum to 1 within 0.00001, and are then normalised.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlog1py, xlogy

from prmlbook import _checks as checks
from prmlbook._checks import Array

__all__ = [
    "bayes",
    "bootstrap",
    "coin_log_likelihood",
    "conditional",
    "conditional_expectation",
    "covariance",
    "covariance_matrix",
    "evidence",
    "expectation",
    "joint_from_counts",
    "marginals",
    "product_rule",
    "variance",
]


@checks.no_overflow
def joint_from_counts(counts: ArrayLike) -> Array:
    r"""Return (1.5), :math:`p(x_i, y_j) = n_{ij} / N`.

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.joint_from_counts([[1, 3], [2, 2]]).tolist()
    [[0.125, 0.375], [0.25, 0.25]]
    """
    counts = checks.matrix("counts", counts)
    checks.within("counts", counts, 0)
    checks.positive("the sum of counts", counts.sum())
    return counts / float(counts.sum())


def marginals(joint: ArrayLike) -> tuple[Array, Array]:
    r"""Return p(x) and p(y) by the sum rule (1.10), :math:`p(x) = \sum_y p(x, y)`.

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.marginals([[0.125, 0.375], [0.25, 0.25]])
    (array([0.5, 0.5]), array([0.375, 0.625]))
    """
    joint = checks.joint("joint", joint)
    return joint.sum(axis=1), joint.sum(axis=0)


def conditional(joint: ArrayLike) -> Array:
    r"""Return (1.8), :math:`p(y \mid x) = p(x, y) / p(x)`, a row for each x.

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.conditional([[0.125, 0.375], [0.25, 0.25]]).tolist()
    [[0.25, 0.75], [0.5, 0.5]]
    """
    joint = checks.joint("joint", joint)
    p_x, _ = marginals(joint)
    checks.require("p_x", p_x, p_x > 0, "positive to condition on: drop that row")
    return joint / p_x[:, None]


def product_rule(p_x: ArrayLike, p_y_given_x: ArrayLike) -> Array:
    r"""Return (1.11), :math:`p(x, y) = p(y \mid x) p(x)`.

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.product_rule([0.5, 0.5], [[0.25, 0.75], [0.5, 0.5]]).tolist()
    [[0.125, 0.375], [0.25, 0.25]]
    """
    p_x = checks.distribution("p_x", checks.vector("p_x", p_x))
    p_y_given_x = checks.rows("p_y_given_x", p_y_given_x)
    checks.equal("lengths", p_x=len(p_x), p_y_given_x=len(p_y_given_x))
    return p_y_given_x * p_x[:, None]


def _check_bayes(prior: ArrayLike, likelihood: ArrayLike) -> tuple[Array, Array]:
    prior = checks.distribution("prior", checks.vector("prior", prior))
    likelihood = np.atleast_1d(checks.within("likelihood", likelihood, 0))
    checks.equal("lengths", prior=len(prior), likelihood=likelihood.shape[-1])
    return prior, likelihood


def evidence(prior: ArrayLike, likelihood: ArrayLike) -> Array:
    r"""Return (1.13), :math:`p(x) = \sum_y p(x \mid y) p(y)`.

    ``likelihood`` has an entry for each hypothesis y, or a row of them for each x.

    Examples
    --------
    >>> from prmlbook import probability
    >>> round(float(probability.evidence([0.4, 0.6], [1 / 4, 3 / 4])), 9)
    0.55
    """
    prior, likelihood = _check_bayes(prior, likelihood)
    return likelihood @ prior


def bayes(prior: ArrayLike, likelihood: ArrayLike) -> Array:
    r"""Return (1.12), :math:`p(y \mid x) = p(x \mid y) p(y) / p(x)`.

    ``likelihood`` has an entry for each hypothesis y, or a row of them for each x.

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.bayes([0.4, 0.6], [3 / 4, 1 / 4]).round(4)
    array([0.6667, 0.3333])
    """
    prior, likelihood = _check_bayes(prior, likelihood)
    p_x = evidence(prior, likelihood)
    checks.require(
        "the evidence", p_x, p_x > 1e-300, "positive: rescale the likelihood"
    )
    return likelihood * prior / p_x[..., None]


@checks.no_overflow
def expectation(p: ArrayLike, f: ArrayLike) -> float:
    r"""Return (1.33), :math:`\mathbb{E}[f] = \sum_x p(x) f(x)`.

    With equal probabilities it is the sample average (1.35).

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.expectation([0.25, 0.75], [0, 4])
    3.0
    """
    p, f = checks.vectors(p=p, f=f)
    p = checks.distribution("p", p)
    return float(p @ f)


@checks.no_overflow
def variance(p: ArrayLike, f: ArrayLike) -> float:
    r"""Return (1.38), the variance :math:`\mathbb{E}[(f - \mathbb{E}[f])^2]`.

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.variance([0.25, 0.75], [0, 4])
    3.0
    """
    p, f = checks.vectors(p=p, f=f)
    return expectation(p, (f - expectation(p, f)) ** 2)


def conditional_expectation(joint: ArrayLike, f: ArrayLike) -> Array:
    r"""Return (1.37), :math:`\sum_y p(y \mid x) f(y)`, for each row x.

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.conditional_expectation([[0.125, 0.375], [0.25, 0.25]], [0, 4])
    array([3., 2.])
    """
    joint = checks.joint("joint", joint)
    f = checks.vector("f", f)
    checks.equal("lengths", f=len(f), **{"a row of joint": joint.shape[1]})
    return conditional(joint) @ f


@checks.no_overflow
def covariance(joint: ArrayLike, x: ArrayLike, y: ArrayLike) -> float:
    r"""Return (1.41), :math:`\mathbb{E}[(x - \mathbb{E}[x])(y - \mathbb{E}[y])]`.

    ``x`` and ``y`` are the values that label the rows and the columns.

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.covariance([[0.5, 0], [0, 0.5]], [0, 2], [0, 4])
    2.0
    """
    joint = checks.joint("joint", joint)
    x = checks.vector("x", x)
    y = checks.vector("y", y)
    checks.equal("shapes", joint=joint.shape, **{"x by y": (len(x), len(y))})
    p_x, p_y = marginals(joint)
    return float((x - expectation(p_x, x)) @ joint @ (y - expectation(p_y, y)))


@checks.no_overflow
def covariance_matrix(X: ArrayLike) -> Array:
    r"""Return (1.42) with a sample average for the expectation; a row is a point.

    .. math:: \frac{1}{N}\sum_n (\mathbf{x}_n - \bar{\mathbf{x}})
        (\mathbf{x}_n - \bar{\mathbf{x}})^\mathsf{T}

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.covariance_matrix([[0, 0], [2, 4]]).tolist()
    [[1.0, 2.0], [2.0, 4.0]]
    """
    X = checks.matrix("X", X)
    checks.integer("the number of columns of X", X.shape[1], 1, 10_000)
    centred: Array = X - X.mean(axis=0)
    return centred.T @ centred / len(X)


def coin_log_likelihood(mu: ArrayLike, heads: int, tails: int) -> Array:
    r"""Return the logarithm of :math:`\mu^h (1 - \mu)^t`, a likelihood for (1.43).

    Examples
    --------
    >>> from prmlbook import probability
    >>> probability.coin_log_likelihood([0, 0.5, 1], heads=3, tails=0).round(3)
    array([  -inf, -2.079,  0.   ])
    """
    mu = checks.within("mu", mu, 0, 1)
    heads = checks.integer("heads", heads, 0, 10**15)
    tails = checks.integer("tails", tails, 0, 10**15)
    return np.asarray(xlogy(heads, mu) + xlog1py(tails, -mu))


def bootstrap(
    data: ArrayLike,
    statistic: Callable[[Array], ArrayLike],
    repeats: int,
    rng: np.random.Generator,
) -> Array:
    """Return a statistic of up to a million resamples of the rows: Section 1.2.3.

    Examples
    --------
    >>> import numpy as np
    >>> from prmlbook import probability
    >>> probability.bootstrap([1, 1, 1], np.mean, 4, np.random.default_rng(0))
    array([1., 1., 1., 1.])
    """
    data = checks.array("data", checks.matrix("data", data))
    repeats = checks.integer("repeats", repeats, 1, 10**6)
    checks.generator(rng)
    return np.array([statistic(rng.choice(data, len(data))) for _ in range(repeats)])
