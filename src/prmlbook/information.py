"""Entropy and its relatives: Section 1.6 and Section 1.6.1.

Results are in nats; ``base=2`` gives bits. Probabilities must sum to 1 within 0.00001.
A joint table has a row for each value of x and a column for each value of y.
"""

import heapq
import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr, gammaln, rel_entr, xlogy

from prmlbook import _checks as checks
from prmlbook import probability
from prmlbook._checks import Array

__all__ = [
    "conditional_entropy",
    "differential_entropy",
    "entropy",
    "gaussian_entropy",
    "gaussian_kl",
    "information_content",
    "jensen_gap",
    "kl_divergence",
    "log_multiplicity",
    "mutual_information",
    "prefix_code",
]


def _check_base(base: float) -> float:
    base = checks.number("base", base)
    checks.require("base", base, base > 1, "above 1")
    return base


def information_content(p: ArrayLike, *, base: float = math.e) -> Array:
    r"""Return (1.92), :math:`h = -\log p`, which is infinite at :math:`p = 0`.

    Examples
    --------
    >>> from prmlbook import information
    >>> information.information_content([1, 0.5, 0.25], base=2)
    array([0., 1., 2.])
    """
    p = checks.within("p", p, 0, 1)
    base = _check_base(base)
    return np.asarray(0 - xlogy(1, p) / math.log(base))


def entropy(p: ArrayLike, *, base: float = math.e) -> float:
    r"""Return (1.98), :math:`\mathrm{H} = -\sum_i p_i \ln p_i`, or (1.93) in bits.

    A joint table gives the joint entropy.

    Examples
    --------
    >>> from prmlbook import information
    >>> information.entropy([0.5, 0.25, 0.25, 0], base=2)
    1.5
    """
    p = checks.distribution("p", p)
    base = _check_base(base)
    return abs(float(np.sum(entr(p)))) / math.log(base)  # entr(p) = -p ln p, or 0 at 0


def prefix_code(p: ArrayLike) -> list[str]:
    """Return Huffman's code for up to 10,000 states; (1.93) bounds its mean length.

    Examples
    --------
    >>> from prmlbook import information
    >>> information.prefix_code([0.5, 0.25, 0.25])
    ['0', '10', '11']
    """
    p = checks.distribution("p", checks.vector("p", p))
    checks.integer("the length of p", len(p), 1, 10_000)
    words = [""] * len(p)
    groups = sorted((float(weight), [state]) for state, weight in enumerate(p))
    while len(groups) > 1:
        (p0, zero), (p1, one) = heapq.heappop(groups), heapq.heappop(groups)
        for bit, group in [("0", zero), ("1", one)]:
            for state in group:
                words[state] = bit + words[state]
        heapq.heappush(groups, (p0 + p1, zero + one))
    return words


def log_multiplicity(counts: ArrayLike) -> float:
    r"""Return the logarithm of (1.94), :math:`W = N! / \prod_i n_i!`.

    Each count may be up to a billion.

    Examples
    --------
    >>> import math
    >>> from prmlbook import information
    >>> round(math.exp(information.log_multiplicity([2, 2])), 9)
    6.0
    """
    counts = checks.integers("counts", counts, 0, 10**9)
    return float(gammaln(counts.sum() + 1) - gammaln(counts + 1).sum())


def differential_entropy(x: ArrayLike, p: ArrayLike) -> float:
    r"""Return (1.104), :math:`-\int p(x) \ln p(x)\,\mathrm{d}x`, on a grid.

    Examples
    --------
    >>> from prmlbook import information
    >>> round(information.differential_entropy([0, 0.5], [2, 2]), 4)
    -0.6931
    """
    x, p = checks.density(x, p)
    return float(np.trapezoid(entr(p), x))


def gaussian_entropy(variance: float) -> float:
    r"""Return (1.110), :math:`\frac{1}{2}\{1 + \ln(2\pi\sigma^2)\}`.

    Examples
    --------
    >>> from prmlbook import information
    >>> round(information.gaussian_entropy(1), 4)
    1.4189
    """
    variance = checks.positive("variance", variance)
    return (1 + math.log(2 * math.pi) + math.log(variance)) / 2


def conditional_entropy(joint: ArrayLike, *, base: float = math.e) -> float:
    r"""Return (1.111), :math:`\mathrm{H}[y \mid x] = -\sum p(x, y) \ln p(y \mid x)`.

    Examples
    --------
    >>> from prmlbook import information
    >>> information.conditional_entropy([[0.25, 0.25], [0, 0.5]], base=2)
    0.5
    """
    joint = checks.joint("joint", joint)
    p_x, _ = probability.marginals(joint)
    rows = zip(p_x, joint, strict=True)
    return float(sum(p * entropy(row / p, base=base) for p, row in rows if p > 0))


def _excess(p: Array, q: Array) -> Array:
    """Return p ln(p/q) - p + q, by its series where the three terms would cancel."""
    near = abs(q - p) < 0.1 * p
    d = np.where(near, q - p, 0) / np.where(near, p, 1)
    series = d**2 * np.polynomial.polynomial.polyval(-d, 1 / np.arange(2, 19))
    return np.where(near, p * series, rel_entr(p, q) - p + q)


def kl_divergence(p: ArrayLike, q: ArrayLike, *, base: float = math.e) -> float:
    r"""Return (1.113), :math:`\mathrm{KL}(p \parallel q) = \sum_i p_i \ln(p_i / q_i)`.

    It is never negative, and is infinite if q rules out something that p allows.

    Examples
    --------
    >>> from prmlbook import information
    >>> f"{information.kl_divergence([0.3, 0.7], [0.3 + 1e-9, 0.7 - 1e-9]):.2e}"
    '2.38e-18'
    """
    p = checks.distribution("p", p)
    q = checks.distribution("q", q)
    checks.equal("shapes", p=p.shape, q=q.shape)
    base = _check_base(base)
    return float(np.sum(_excess(p, q))) / math.log(base)  # of p ln(p/q) - p + q


@checks.no_overflow
def gaussian_kl(
    mean_p: float, variance_p: float, mean_q: float, variance_q: float
) -> float:
    r"""Return (1.113) for two Gaussians, as derived in Exercise 1.30.

    .. math:: \ln\frac{s}{\sigma} + \frac{\sigma^2 + (\mu - m)^2}{2s^2} - \frac{1}{2}

    Examples
    --------
    >>> from prmlbook import information
    >>> information.gaussian_kl(0, 1, 2, 1)
    2.0
    """
    gap = checks.number("mean_p", mean_p) - checks.number("mean_q", mean_q)
    sigma2 = np.asarray(checks.positive("variance_p", variance_p))
    s2 = np.asarray(checks.positive("variance_q", variance_q))
    return float((_excess(s2, sigma2) + gap**2) / (2 * s2))


def mutual_information(joint: ArrayLike, *, base: float = math.e) -> float:
    r"""Return (1.120), :math:`\mathrm{KL}(p(x, y) \parallel p(x) p(y)) \ge 0`.

    Examples
    --------
    >>> from prmlbook import information
    >>> round(information.mutual_information([[1 / 3, 1 / 3], [0, 1 / 3]]), 4)
    0.1744
    """
    joint = checks.joint("joint", joint)
    p_x, p_y = probability.marginals(joint)
    rows = zip(p_x, joint, strict=True)
    return float(
        sum(p * kl_divergence(row / p, p_y, base=base) for p, row in rows if p)
    )


def jensen_gap(f: Callable[[Array], ArrayLike], x: ArrayLike, p: ArrayLike) -> float:
    r"""Return :math:`\mathbb{E}[f(x)] - f(\mathbb{E}[x])`, the slack in (1.116).

    Examples
    --------
    >>> import numpy as np
    >>> from prmlbook import information
    >>> information.jensen_gap(np.square, [0, 2], [0.5, 0.5])
    1.0
    """
    x, p = checks.vectors(x=x, p=p)
    mean = np.asarray(probability.expectation(p, x))
    return probability.expectation(p, f(x)) - checks.number("f(mean)", f(mean))
