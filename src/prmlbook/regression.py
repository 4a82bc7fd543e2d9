r"""Least squares and the Gaussian posterior, on any design matrix.

No function here forms :math:`\boldsymbol{\Phi}^\mathsf{T}\boldsymbol{\Phi}` or inverts
a matrix. For polynomials use :mod:`prmlbook.curves`, which also picks a good basis.
"""

from dataclasses import dataclass, field

import numpy as np
import scipy.linalg
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import solve_triangular

from prmlbook import _checks as checks
from prmlbook._checks import Array

__all__ = ["Posterior", "Prediction", "least_squares", "posterior", "ridge"]

MAX_COLUMNS = 2000


def _qr(A: Array) -> tuple[Array, Array, NDArray[np.intp]]:
    """Return Q, R and order, with ``A == (Q @ R)[:, order]``.

    Large rows go first and columns are pivoted, so that small rows keep their digits.
    """
    rows = np.argsort(-np.abs(A).max(axis=1), kind="stable")
    Q, R, columns = scipy.linalg.qr(A[rows], mode="economic", pivoting=True)
    return Q[np.argsort(rows)], R, np.argsort(columns)


def _log_det(triangular: Array) -> float:
    return float(np.sum(np.log(np.abs(triangular.diagonal()))))


def _check_design(Phi: ArrayLike, t: ArrayLike) -> tuple[Array, Array]:
    Phi, t = checks.matrix("Phi", Phi), checks.vector("t", t)
    checks.equal("lengths", Phi=len(Phi), t=len(t))
    checks.integer("the number of columns of Phi", Phi.shape[1], 1, MAX_COLUMNS)
    return Phi, t


def _check_map(T: ArrayLike | None, Phi: Array) -> Array:
    size = Phi.shape[1]
    T = np.eye(size) if T is None else checks.matrix("T", T)
    checks.equal("shapes", T=T.shape, **{"the identity for Phi": (size, size)})
    checks.require("T", T, np.tril(T, -1) == 0, "zero below the diagonal")
    checks.require("the diagonal of T", T.diagonal(), T.diagonal() != 0, "non-zero")
    return T


def _check_rank(Phi: Array) -> None:
    sizes = np.abs(Phi).max(axis=0)
    if not sizes.all() or np.linalg.matrix_rank(Phi / sizes, rtol=1e-10) < len(sizes):
        raise ValueError(
            "the columns of Phi are dependent, or too nearly so to trust the weights: "
            "drop a column, add rows, or use a penalty lam > 0"
        )


@checks.no_overflow
def least_squares(Phi: ArrayLike, t: ArrayLike) -> Array:
    r"""Return the weights that minimise (1.2), for at most 2,000 independent columns.

    .. math:: E = \tfrac{1}{2} \|\boldsymbol{\Phi}\mathbf{w} - \mathbf{t}\|^2

    Examples
    --------
    >>> from prmlbook import regression
    >>> regression.least_squares([[1, 0], [1, 1], [1, 2]], [1, 3, 5]).round(9)
    array([1., 2.])
    """
    Phi, t = _check_design(Phi, t)
    _check_rank(Phi)
    Q, R, order = _qr(Phi)  # which reorders the columns, for accuracy
    w: Array = solve_triangular(R, Q.T @ t)
    return w[order]


@checks.no_overflow
def ridge(
    Phi: ArrayLike, t: ArrayLike, lam: float, T: ArrayLike | None = None
) -> Array:
    r"""Return the weights that minimise (1.4), for :math:`\lambda > 0`.

    .. math:: \tfrac{1}{2} \|\boldsymbol{\Phi}\mathbf{w} - \mathbf{t}\|^2
        + \tfrac{\lambda}{2} \|\mathbf{T}\mathbf{w}\|^2

    ``T`` is the identity by default. After a change of basis it is the upper
    triangular matrix that recovers the weights on which the penalty acts.

    Examples
    --------
    >>> from prmlbook import regression
    >>> regression.ridge([[1], [1]], [2, 4], lam=1).round(9)
    array([2.])
    """
    Phi, t = _check_design(Phi, t)
    lam = checks.positive("lam", lam)
    T = _check_map(T, Phi)
    Q, R, order = _qr(np.vstack([Phi, np.sqrt(lam) * T]))
    w: Array = solve_triangular(R, Q[: len(t)].T @ t)  # the other targets are zero
    return w[order]


@dataclass(frozen=True, eq=False)
class Prediction:
    """The ``mean`` and ``variance`` of the Gaussian (1.69), with the noise included."""

    mean: Array
    variance: Array

    def __post_init__(self) -> None:
        checks.freeze(self, "mean", "variance")


@dataclass(frozen=True, eq=False)
class Posterior:
    """The Gaussian over the weights that :func:`posterior` returns.

    Attributes
    ----------
    mean
        The most probable weights.
    beta
        The precision of the noise.
    log_evidence
        The logarithm of the denominator of (1.43).
    """

    mean: Array
    beta: float
    log_evidence: float
    _R: Array = field(repr=False)
    _order: NDArray[np.intp] = field(repr=False)

    def __post_init__(self) -> None:
        checks.freeze(self, "mean")

    @checks.no_overflow
    def predict(self, phi: ArrayLike) -> Prediction:
        r"""Return (1.70) and (1.71) for one feature vector, or for a row of each.

        .. math:: m = \boldsymbol{\phi}^\mathsf{T}\mathbf{m}, \qquad
            s^2 = \beta^{-1} + \boldsymbol{\phi}^\mathsf{T}\mathbf{S}\boldsymbol{\phi}

        Examples
        --------
        >>> from prmlbook import regression
        >>> belief = regression.posterior([[1, 0]], [1], alpha=1, beta=1)
        >>> round(float(belief.predict([1, 1]).variance), 9)
        2.5
        """
        phi = self._check_features(phi)
        z = solve_triangular(self._R.T, phi.T[np.argsort(self._order)], lower=True)
        return Prediction(phi @ self.mean, 1 / self.beta + np.sum(z**2, axis=0))

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        r"""Draw up to a million weight vectors from (1.66), one to a row.

        .. math:: \mathbf{w} \sim \mathcal{N}(\mathbf{m}, \mathbf{S})

        Examples
        --------
        >>> import numpy as np
        >>> from prmlbook import regression
        >>> belief = regression.posterior([[1]], [4], alpha=1, beta=1)
        >>> round(float(belief.sample(10_000, np.random.default_rng(0)).mean()), 1)
        2.0
        """
        count = checks.integer("count", count, 1, 10**6)
        checks.generator(rng)
        z = rng.standard_normal((len(self.mean), count))
        steps: Array = solve_triangular(self._R, z)[self._order].T
        return self.mean + steps

    def _check_features(self, phi: ArrayLike) -> Array:
        phi = np.atleast_1d(checks.table("phi", phi))
        checks.equal(
            "numbers of features", phi=phi.shape[1:] or phi.shape, Phi=self.mean.shape
        )
        return phi


@checks.no_overflow
def posterior(
    Phi: ArrayLike,
    t: ArrayLike,
    *,
    alpha: float,
    beta: float,
    T: ArrayLike | None = None,
) -> Posterior:
    r"""Return the posterior (1.66), with its precision (1.72) and its evidence.

    .. math:: \mathbf{S}^{-1} = \alpha\mathbf{I}
        + \beta\boldsymbol{\Phi}^\mathsf{T}\boldsymbol{\Phi}, \qquad
        \mathbf{m} = \beta\mathbf{S}\boldsymbol{\Phi}^\mathsf{T}\mathbf{t}

    ``alpha`` and ``beta`` are the precisions of the prior and of the noise. ``T`` is
    as for :func:`ridge`.

    Examples
    --------
    >>> from prmlbook import regression
    >>> regression.posterior([[1], [1]], [2, 4], alpha=1, beta=1).mean.round(9)
    array([2.])
    """
    Phi, t = _check_design(Phi, t)
    alpha = checks.positive("alpha", alpha)
    beta = checks.positive("beta", beta)
    T = _check_map(T, Phi)
    A = np.vstack([np.sqrt(beta) * Phi, np.sqrt(alpha) * T])
    b = np.concatenate([np.sqrt(beta) * t, np.zeros(len(T))])
    Q, R, order = _qr(A)  # the inverse of S is A.T @ A, and so R.T @ R
    m = solve_triangular(R, Q.T @ b)[order]
    F = np.sum((b - Q @ (Q.T @ b)) ** 2) / 2
    log_volume_ratio = _log_det(np.sqrt(alpha) * T) - _log_det(R)
    log_evidence = len(t) / 2 * np.log(beta / (2 * np.pi)) - F + log_volume_ratio
    return Posterior(m, beta, float(log_evidence), R, order)
