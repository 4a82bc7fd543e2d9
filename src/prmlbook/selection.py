"""Choosing a polynomial's degree and penalty: Section 1.3."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import ArrayLike, NDArray

from prmlbook import _checks as checks
from prmlbook import curves, regression
from prmlbook._basis import NewtonBasis
from prmlbook._checks import Array

__all__ = ["aic", "best_degree", "bic", "cross_validate", "folds", "leave_one_out"]

#: The limit on the number of points times the number of penalties in a sweep.
MAX_SWEEP = 10**8
#: Where 1 - h is smaller, the shortcut would lose digits, and we refit instead.
MIN_SLACK = 1e-3
#: Above this degree one SVD for all the penalties loses digits, so each gets a QR.
MAX_SVD_DEGREE = 9


def folds(n: int, count: int, rng: np.random.Generator) -> list[NDArray[np.int64]]:
    """Deal the indices of ``n`` points at random into the S folds of Figure 1.18.

    Examples
    --------
    >>> import numpy as np
    >>> from prmlbook import selection
    >>> [len(fold) for fold in selection.folds(10, 4, np.random.default_rng(0))]
    [3, 3, 2, 2]
    """
    n = checks.integer("n", n, 2, MAX_SWEEP)
    count = checks.integer("count", count, 2, n)
    checks.generator(rng)
    return np.array_split(rng.permutation(n), count)


def _check_folds(held_out: Sequence[Any], n: int) -> list[NDArray[np.int64]]:
    found = [
        checks.integers(f"held_out[{s}]", fold, 0, n - 1)
        for s, fold in enumerate(held_out)
    ]
    if not found or any(
        len(set(fold)) != len(fold) or len(fold) == n for fold in found
    ):
        raise ValueError("held_out needs folds of distinct indices, each short of all")
    return found


def cross_validate(
    x: ArrayLike,
    t: ArrayLike,
    degree: int,
    held_out: Sequence[Any],
    *,
    lam: float = 0.0,
) -> float:
    """Return the RMS error (1.3) on points held out of the fit, as in Section 1.3.

    ``held_out`` lists the indices of each fold. One fold gives a validation set.

    Examples
    --------
    >>> from prmlbook import selection
    >>> selection.cross_validate([0, 1, 2, 3], [1, 1, 3, 3], 0, [[0, 1], [2, 3]])
    2.0
    """
    x, t = checks.vectors(x=x, t=t)
    held_out = _check_folds(held_out, len(x))
    y = []
    for out in held_out:
        fit = curves.fit_polynomial(
            np.delete(x, out), np.delete(t, out), degree, lam=lam
        )
        y.append(fit.predict(x[out]))
    return curves.rms_error(np.concatenate(y), t[np.concatenate(held_out)])


def _one_penalty(
    basis: NewtonBasis, Q: Array, R: Array, t: Array, lam: float
) -> tuple[Array, Array]:
    """Return t - y and 1 - h by the factorisation that a ridge fit uses."""
    T = basis.to_powers()
    stack = np.vstack([np.pad(R, [(0, 0), (0, len(T) - len(R))]), np.sqrt(lam) * T])
    U = Q @ regression._qr(stack)[0][: len(R)]
    return t - U @ (U.T @ t), 1 - np.sum(U**2, axis=1)


def _residuals_and_slack(
    x: Array, t: Array, degree: int, lams: Array
) -> tuple[Array, Array]:
    """Return t - y and 1 - h for each point (row) and penalty (column)."""
    basis = NewtonBasis.for_inputs(x, degree)
    Q, R = scipy.linalg.qr(basis(x)[:, : basis.rank], mode="economic")
    centred = t - t.mean()
    residual = (centred - Q @ (Q.T @ centred))[:, None]
    slack = 1 - np.sum(Q**2, axis=1, keepdims=True)
    if not lams.any():
        return np.tile(residual, len(lams)), np.tile(slack, len(lams))
    if degree > MAX_SVD_DEGREE:
        fits = [_one_penalty(basis, Q, R, t, lam) for lam in lams[lams > 0]]
        residual, slack = np.tile(residual, len(lams)), np.tile(slack, len(lams))
        residual[:, lams > 0], slack[:, lams > 0] = np.transpose(fits, (1, 2, 0))
        return residual, slack
    # The raw design matrix is Q B. Its singular values span dozens of powers of ten,
    # and only Jacobi's method, with pivoting on both sides, finds the small ones.
    B = R @ basis.from_powers()[: basis.rank]
    s, _, V, work, _, info = scipy.linalg.lapack.dgejsv(B.T, joba=2, jobr=0, jobp=0)
    if info:
        raise FloatingPointError("the singular values did not converge")
    s, U = s[:, None] * (work[0] / work[1]), Q @ V
    removed = (np.sqrt(lams) / np.hypot(s, np.sqrt(lams))) ** 2
    return residual + (U * (U.T @ t)) @ removed, slack + U**2 @ removed


def _check_sweep(x: Array, degrees: NDArray[np.int64], lams: Array) -> None:
    checks.integer("the number of points", len(x), 2, MAX_SWEEP)
    checks.integer("points times penalties", len(x) * len(lams), 1, MAX_SWEEP)
    checks.integer("the number of degrees", len(degrees), 1, 1000)
    checks.within("lams", lams, 0)
    counts = np.unique(x, return_counts=True)[1]
    left = len(counts) - int(counts.min() == 1)
    if lams.min() == 0 and degrees.max() >= left:
        raise ValueError(
            f"leaving a point out leaves {left} distinct values of x, too few for "
            f"degree {degrees.max()} with no penalty: use degrees up to {left - 1}, "
            "or lams > 0"
        )


@checks.no_overflow
def leave_one_out(
    x: ArrayLike, t: ArrayLike, degrees: ArrayLike, lams: ArrayLike
) -> Array:
    r"""Return the leave-one-out RMS errors of Section 1.3, a row for each degree.

    .. math:: t_n - y_{-n}(x_n) = \frac{t_n - y(x_n)}{1 - h_n}

    There is a column for each penalty, which may be zero. Up to degree 9, one
    factorisation serves all of them. Points times penalties may not pass :math:`10^8`.

    Examples
    --------
    >>> from prmlbook import datasets, selection
    >>> x, t = datasets.bishop_points()
    >>> selection.leave_one_out(x, t, [1, 3], [0]).round(3).tolist()
    [[0.603], [0.271]]
    """
    x, t = checks.vectors(x=x, t=t)
    degrees = checks.integers("degrees", degrees, 0, curves.MAX_DEGREE)
    lams = checks.vector("lams", lams)
    _check_sweep(x, degrees, lams)
    curves._check_penalised_degree(degrees.max(), lams.max())
    errors = []
    for M in degrees:
        residual, slack = _residuals_and_slack(x, t, M, lams)  # t - y, and 1 - h
        miss = residual / np.maximum(slack, MIN_SLACK)
        for n, k in np.argwhere(slack < MIN_SLACK):  # too near 0/0, so refit
            fit = curves.fit_polynomial(
                np.delete(x, n), np.delete(t, n), M, lam=lams[k]
            )
            miss[n, k] = t[n] - fit.predict(x[n])
        errors.append(np.sqrt(np.mean(miss**2, axis=0)))
    return np.array(errors)


def _best_log_likelihood(x: Array, t: Array, degree: int) -> float:
    y = curves.fit_polynomial(x, t, degree).predict(x)
    return curves.log_likelihood(y, t, curves.ml_precision(y, t))


def aic(x: ArrayLike, t: ArrayLike, degree: int) -> float:
    r"""Return (1.73), :math:`\ln p(\mathcal{D} \mid \mathbf{w}_\mathrm{ML}) - K`.

    Larger is better. :math:`K` counts the weights and the noise precision. A curve
    through every point has no maximum likelihood, and is refused.

    Examples
    --------
    >>> from prmlbook import datasets, selection
    >>> round(selection.aic(*datasets.bishop_points(), 3), 2)
    -2.42
    """
    x, t = checks.vectors(x=x, t=t)
    degree = checks.integer("degree", degree, 0, curves.MAX_DEGREE)
    return _best_log_likelihood(x, t, degree) - (degree + 2)


def bic(x: ArrayLike, t: ArrayLike, degree: int) -> float:
    r"""Return the variant of (1.73) that charges more for each parameter.

    .. math:: \ln p(\mathcal{D} \mid \mathbf{w}_\mathrm{ML}) - \frac{K}{2}\ln N

    Larger is better. It has the limits of :func:`aic`.

    Examples
    --------
    >>> from prmlbook import datasets, selection
    >>> round(selection.bic(*datasets.bishop_points(), 3), 2)
    -3.18
    """
    x, t = checks.vectors(x=x, t=t)
    degree = checks.integer("degree", degree, 0, curves.MAX_DEGREE)
    return float(_best_log_likelihood(x, t, degree) - (degree + 2) / 2 * np.log(len(t)))


def best_degree(
    x: ArrayLike,
    t: ArrayLike,
    degrees: ArrayLike,
    criterion: Callable[[Array, Array, int], float],
) -> int:
    """Return the degree that maximises a criterion such as (1.73).

    A degree with a weight for every point can fit anything, and is never chosen.

    Examples
    --------
    >>> from prmlbook import datasets, selection
    >>> selection.best_degree(*datasets.bishop_points(), range(10), selection.aic)
    3
    """
    x, t = checks.vectors(x=x, t=t)
    degrees = checks.integers("degrees", degrees, 0, curves.MAX_DEGREE)
    limit = min(len(x) - 2, len(np.unique(x)) - 1)
    if degrees.min() > limit:
        raise ValueError("every degree has too many weights: lower them or add data")
    return max(degrees[degrees <= limit].tolist(), key=lambda M: criterion(x, t, M))  # type: ignore[no-any-return]
