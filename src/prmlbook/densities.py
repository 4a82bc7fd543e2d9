"""Probability densities, given by their values ``p`` on a grid ``x``: Section 1.2.1.

Integrals use the trapezium rule. A density whose area is not 1 within 0.01 is refused,
which catches a grid that is too narrow or much too coarse.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.integrate import cumulative_trapezoid

from prmlbook import _checks as checks
from prmlbook._checks import Array

__all__ = [
    "bayes",
    "change_of_variable",
    "cumulative",
    "expectation",
    "interval_probability",
    "marginal",
]


def cumulative(x: ArrayLike, p: ArrayLike) -> Array:
    r"""Return (1.28), :math:`P(z) = \int_{-\infty}^z p(x)\,\mathrm{d}x`, on the grid.

    Examples
    --------
    >>> from prmlbook import densities
    >>> densities.cumulative([0, 0.5, 1], [0, 1, 2])
    array([0.  , 0.25, 1.  ])
    """
    x, p = checks.density(x, p)
    return np.asarray(cumulative_trapezoid(p, x, initial=0))


def interval_probability(x: ArrayLike, p: ArrayLike, a: float, b: float) -> float:
    r"""Return (1.24), :math:`\int_a^b p(x)\,\mathrm{d}x`.

    Examples
    --------
    >>> from prmlbook import densities
    >>> densities.interval_probability([0, 1], [0, 2], 0.5, 1)
    0.75
    """
    x, p = checks.density(x, p)
    a = checks.number("a", a)
    b = checks.number("b", b, a)
    inside = np.unique(np.clip(x, a, b))
    return float(np.trapezoid(np.interp(inside, x, p), inside))


def change_of_variable(p_x: ArrayLike, dx_dy: ArrayLike) -> Array:
    r"""Return (1.27), :math:`p_y(y) = p_x(g(y)) \, |g'(y)|`, for an invertible g.

    Both arguments are given at the same values of y. A slope that changes sign shows
    that g is not invertible, and is refused.

    Examples
    --------
    >>> from prmlbook import densities
    >>> densities.change_of_variable([1, 1], [-0.5, -0.5])
    array([0.5, 0.5])
    """
    p_x, dx_dy = checks.vectors(p_x=p_x, dx_dy=dx_dy)
    checks.within("p_x", p_x, 0)
    checks.require("dx_dy", dx_dy, (dx_dy >= 0) | np.all(dx_dy <= 0), "of one sign")
    return p_x * np.abs(dx_dy)


def marginal(y: ArrayLike, joint: ArrayLike) -> Array:
    r"""Return (1.31), :math:`p(x) = \int p(x, y)\,\mathrm{d}y`, for each row x.

    Examples
    --------
    >>> from prmlbook import densities
    >>> densities.marginal([0, 1], [[0, 1], [1, 2]])
    array([0.5, 1.5])
    """
    y = checks.grid("y", y)
    joint = checks.matrix("joint", joint)
    checks.within("joint", joint, 0)
    checks.equal("lengths", y=len(y), **{"a row of joint": joint.shape[1]})
    return np.asarray(np.trapezoid(joint, y, axis=1))


@checks.no_overflow
def expectation(x: ArrayLike, p: ArrayLike, f: ArrayLike) -> float:
    r"""Return (1.34), :math:`\mathbb{E}[f] = \int p(x) f(x)\,\mathrm{d}x`.

    Examples
    --------
    >>> from prmlbook import densities
    >>> densities.expectation([0, 1], [1, 1], [2, 4])
    3.0
    """
    x, f = checks.vectors(x=x, f=f)
    x, p = checks.density(x, p)
    return float(np.trapezoid(p * f, x))


def _check_log_likelihood(values: ArrayLike, prior: Array) -> Array:
    """Allow minus infinity, and discount the values that the prior rules out."""
    impossible = np.ravel(np.asarray(values) == -np.inf)
    finite = np.where(impossible, 0, np.ravel(values)) if impossible.any() else values
    prior, logs = checks.vectors(prior=prior, log_likelihood=finite)
    if np.all(impossible | (prior == 0)):
        raise ValueError("the data are impossible wherever the prior is positive")
    return np.where(impossible | (prior == 0), -np.inf, logs)


def bayes(w: ArrayLike, prior: ArrayLike, log_likelihood: ArrayLike) -> Array:
    r"""Return the posterior density (1.43), normalised by the integral (1.45).

    .. math:: p(w \mid \mathcal{D}) = p(\mathcal{D} \mid w)\, p(w) / p(\mathcal{D})

    The likelihood comes as a logarithm, so that a large data set cannot underflow.

    Examples
    --------
    >>> import numpy as np
    >>> from prmlbook import densities
    >>> densities.bayes([0, 0.5, 1], [1, 1, 1], [-np.inf, np.log(0.5), 0])
    array([0., 1., 2.])
    """
    w, prior = checks.density(w, prior, "w", "prior")
    log_likelihood = _check_log_likelihood(log_likelihood, prior)
    likelihood = np.exp(log_likelihood - log_likelihood.max())  # a constant cancels
    return np.asarray(likelihood * prior / np.trapezoid(likelihood * prior, w))
