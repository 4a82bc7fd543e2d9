"""Polynomial curve fitting: Section 1.1, Section 1.2.5 and Section 1.2.6.

The fits work in a basis chosen for the data, so ``x`` may be in any unit. The penalty
and the prior still act on the weights of the raw powers, the constant included, as in
PRML. The limit on the degree is 30. Above 20 a penalised fit loses digits, and warns.
"""

import warnings
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from prmlbook import _checks as checks
from prmlbook import regression
from prmlbook._basis import NewtonBasis
from prmlbook._checks import Array

__all__ = [
    "BayesianFit",
    "PolynomialFit",
    "design_matrix",
    "fit_bayesian",
    "fit_polynomial",
    "log_likelihood",
    "log_prior",
    "ml_precision",
    "penalized_error",
    "polynomial",
    "rms_error",
    "sum_of_squares",
]

MAX_DEGREE = 30
MAX_SAFE_PENALISED_DEGREE = 20


@checks.no_overflow
def polynomial(x: ArrayLike, w: ArrayLike) -> Array:
    r"""Return (1.1), :math:`y(x, \mathbf{w}) = \sum_j w_j x^j`.

    The terms can cancel when ``x`` is far from zero. A fit's ``predict`` avoids that.

    Examples
    --------
    >>> from prmlbook import curves
    >>> curves.polynomial([0, 1, 2], [1, 0, 3])
    array([ 1.,  4., 13.])
    """
    w = checks.vector("w", w)
    return design_matrix(x, len(w) - 1) @ w


@checks.no_overflow
def design_matrix(x: ArrayLike, degree: int) -> Array:
    r"""Return the matrix :math:`\Phi_{nj} = x_n^j` of Section 1.1.

    Examples
    --------
    >>> from prmlbook import curves
    >>> curves.design_matrix([2, 3], 2).tolist()
    [[1.0, 2.0, 4.0], [1.0, 3.0, 9.0]]
    """
    x = checks.array("x", x)
    degree = checks.integer("degree", degree, 0, MAX_DEGREE)
    return x[..., None] ** np.arange(degree + 1.0)


@checks.no_overflow
def sum_of_squares(y: ArrayLike, t: ArrayLike) -> float:
    r"""Return (1.2), :math:`E = \frac{1}{2}\sum_n (y_n - t_n)^2`.

    Examples
    --------
    >>> from prmlbook import curves
    >>> curves.sum_of_squares([1, 2], [1, 5])
    4.5
    """
    y, t = checks.vectors(y=y, t=t)
    return float(np.sum((y - t) ** 2) / 2)


def rms_error(y: ArrayLike, t: ArrayLike) -> float:
    r"""Return (1.3), :math:`E_\mathrm{RMS} = \sqrt{2E/N}`.

    Examples
    --------
    >>> from prmlbook import curves
    >>> curves.rms_error([0, 0], [3, -3])
    3.0
    """
    y, t = checks.vectors(y=y, t=t)
    return float(np.sqrt(2 * sum_of_squares(y, t) / len(t)))


@checks.no_overflow
def penalized_error(y: ArrayLike, t: ArrayLike, w: ArrayLike, lam: float) -> float:
    r"""Return (1.4), :math:`\tilde{E} = E + \frac{\lambda}{2}\|\mathbf{w}\|^2`.

    Examples
    --------
    >>> from prmlbook import curves
    >>> curves.penalized_error([1, 2], [1, 5], w=[1, 1], lam=2)
    6.5
    """
    w = checks.vector("w", w)
    lam = checks.number("lam", lam, 0)
    return float(sum_of_squares(y, t) + lam / 2 * np.sum(w**2))


@checks.no_overflow
def log_likelihood(y: ArrayLike, t: ArrayLike, beta: float) -> float:
    r"""Return (1.62), :math:`-\beta E + \frac{N}{2}\ln\frac{\beta}{2\pi}`.

    Examples
    --------
    >>> from prmlbook import curves
    >>> round(curves.log_likelihood([0], [1], beta=1), 4)
    -1.4189
    """
    y, t = checks.vectors(y=y, t=t)
    beta = checks.positive("beta", beta)
    return float(len(t) / 2 * np.log(beta / (2 * np.pi)) - beta * sum_of_squares(y, t))


def _fits_exactly(y: Array, t: Array) -> bool:
    return rms_error(y, t) <= 1e-14 * float(np.abs(t).max()) + 1e-12 * float(np.ptp(t))


def _check_residuals(y: Array, t: Array) -> None:
    if _fits_exactly(y, t):
        raise ValueError(
            "the curve passes through every point, so the noise and the maximum "
            "likelihood are undefined: lower the degree or add data"
        )


def ml_precision(y: ArrayLike, t: ArrayLike) -> float:
    r"""Return (1.63), :math:`\beta_\mathrm{ML} = N / \sum_n (y_n - t_n)^2`.

    Residuals that are zero but for rounding error are refused.

    Examples
    --------
    >>> from prmlbook import curves
    >>> curves.ml_precision([0, 0], [0.5, -0.5])
    4.0
    """
    y, t = checks.vectors(y=y, t=t)
    _check_residuals(y, t)
    return float(1 / np.mean((y - t) ** 2))


def log_prior(w: ArrayLike, alpha: float) -> float:
    r"""Return the logarithm of (1.65), the prior on the weights.

    .. math:: \frac{M + 1}{2}\ln\frac{\alpha}{2\pi} - \frac{\alpha}{2}\|\mathbf{w}\|^2

    Examples
    --------
    >>> from prmlbook import curves
    >>> round(curves.log_prior([0, 0], alpha=1), 4)
    -1.8379
    """
    w = checks.vector("w", w)
    alpha = checks.positive("alpha", alpha)
    return log_likelihood(w, np.zeros(len(w)), alpha)


@dataclass(frozen=True, eq=False, repr=False)
class PolynomialFit:
    """The curve that :func:`fit_polynomial` returns."""

    _basis: NewtonBasis
    _v: Array

    def __repr__(self) -> str:
        return f"<polynomial fit of degree {len(self._v) - 1}>"

    @property
    @checks.no_overflow
    def weights(self) -> Array:
        """The coefficients of the raw powers, ascending. Predict with ``predict``."""
        return checks.frozen(self._basis.to_powers() @ self._v)

    @checks.no_overflow
    def predict(self, x: ArrayLike) -> Array:
        r"""Return (1.1), :math:`y(x, \mathbf{w}^\star)`, without using the raw weights.

        Examples
        --------
        >>> from prmlbook import curves
        >>> curves.fit_polynomial([0, 1, 2], [1, 3, 5], 1).predict([3, 4]).round(9)
        array([7., 9.])
        """
        return self._basis.evaluate(checks.array("x", x), self._v)


def _check_penalised_degree(degree: int, lam: float) -> None:
    if lam and degree > MAX_SAFE_PENALISED_DEGREE:
        message = f"with a penalty or prior, degree {degree} may keep only a few digits"
        warnings.warn(message, RuntimeWarning, stacklevel=4)


def _check_determined(basis: NewtonBasis, degree: int, lam: float) -> None:
    if lam == 0 and basis.rank <= degree:
        raise ValueError(
            f"degree {degree} needs {degree + 1} distinct values of x, but there are "
            f"{basis.rank}: use a degree of at most {basis.rank - 1}, add data, "
            "or set a penalty lam > 0"
        )


@checks.no_overflow
def fit_polynomial(
    x: ArrayLike, t: ArrayLike, degree: int, *, lam: float = 0.0
) -> PolynomialFit:
    r"""Return the polynomial that minimises (1.4), or (1.2) if ``lam`` is zero.

    .. math:: \tfrac{1}{2}\sum_n \{y(x_n, \mathbf{w}) - t_n\}^2
        + \tfrac{\lambda}{2}\|\mathbf{w}\|^2

    Without a penalty, the degree must be below the number of distinct inputs.

    Examples
    --------
    >>> from prmlbook import curves
    >>> curves.fit_polynomial([0, 1, 2], [1, 3, 5], 1).weights.round(9)
    array([1., 2.])
    """
    x, t = checks.vectors(x=x, t=t)
    degree = checks.integer("degree", degree, 0, MAX_DEGREE)
    lam = checks.number("lam", lam, 0)
    basis = NewtonBasis.for_inputs(x, degree)  # the same curves as 1, x, ..., x**M
    _check_determined(basis, degree, lam)
    _check_penalised_degree(degree, lam)
    Phi, t = basis.compress(x, t)  # a few rows with the same error as all N
    if lam == 0:
        return PolynomialFit(basis, regression.least_squares(Phi, t))
    return PolynomialFit(basis, regression.ridge(Phi, t, lam, basis.to_powers()))


@dataclass(frozen=True, eq=False)
class BayesianFit:
    """The distribution over curves that :func:`fit_bayesian` returns.

    Attributes
    ----------
    log_evidence
        The logarithm of the probability density of the targets under the model.
    """

    log_evidence: float
    _basis: NewtonBasis = field(repr=False)
    _posterior: regression.Posterior = field(repr=False)

    @property
    def weights(self) -> Array:
        """The posterior mean of the coefficients of the raw powers, ascending."""
        return PolynomialFit(self._basis, self._posterior.mean).weights

    @checks.no_overflow
    def predict(self, x: ArrayLike) -> regression.Prediction:
        r"""Return (1.69), :math:`\mathcal{N}(t \mid m(x), s^2(x))`, noise included.

        Examples
        --------
        >>> from prmlbook import curves
        >>> fit = curves.fit_bayesian([0], [1], 1, alpha=1, beta=1)
        >>> round(float(fit.predict(1).variance), 9)
        2.5
        """
        x = checks.vector("x", x) if np.ndim(x) > 1 else checks.array("x", x)
        return self._posterior.predict(self._basis(x))

    @checks.no_overflow
    def sample(self, x: ArrayLike, count: int, rng: np.random.Generator) -> Array:
        r"""Return :math:`y(x, \mathbf{w})` for draws from (1.66), one curve to a row.

        Examples
        --------
        >>> import numpy as np
        >>> from prmlbook import curves
        >>> fit = curves.fit_bayesian([0], [1], 1, alpha=1, beta=1)
        >>> fit.sample([0, 1, 2], 5, np.random.default_rng(0)).shape
        (5, 3)
        """
        return self._posterior.sample(count, rng) @ self._basis(checks.vector("x", x)).T


@checks.no_overflow
def fit_bayesian(
    x: ArrayLike, t: ArrayLike, degree: int, *, alpha: float, beta: float
) -> BayesianFit:
    r"""Return the posterior (1.66) over polynomials, for any number of points.

    .. math:: p(\mathbf{w} \mid \mathbf{t}) \propto
        \mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1}\mathbf{I})
        \prod_n \mathcal{N}(t_n \mid y(x_n, \mathbf{w}), \beta^{-1})

    Examples
    --------
    >>> from prmlbook import curves, datasets
    >>> fit = curves.fit_bayesian(*datasets.bishop_points(), 9, alpha=5e-3, beta=11.1)
    >>> round(fit.log_evidence, 6)
    -16.290268
    """
    x, t = checks.vectors(x=x, t=t)
    degree = checks.integer("degree", degree, 0, MAX_DEGREE)
    _check_penalised_degree(degree, 1)
    basis = NewtonBasis.for_inputs(x, degree)
    Phi, t = basis.compress(x, t)
    belief = regression.posterior(Phi, t, alpha=alpha, beta=beta, T=basis.to_powers())
    # Each row that compress removed had a Gaussian's normalising constant.
    constants = (len(x) - len(t)) / 2 * np.log(belief.beta / (2 * np.pi))
    return BayesianFit(float(belief.log_evidence + constants), basis, belief)
