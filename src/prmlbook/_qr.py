"""Least squares by a QR factorisation that keeps the digits of small rows."""

import numpy as np
import scipy.linalg
from scipy.linalg import solve_triangular

from prmlbook import _checks as checks
from prmlbook._checks import Array

#: The limits on the draws in one call, and on the numbers in them all.
MAX_DRAWS = 10**6
MAX_DRAWN = 10**8


def check_count(count: int, width: int, items: str) -> int:
    """Return a number of draws that will fit in memory, with so many items in each."""
    count = checks.integer("count", count, 1, MAX_DRAWS)
    checks.integer(f"count times the number of {items}", count * width, 1, MAX_DRAWN)
    return count


class PivotedQR:
    """``A = Q R``, but for an order of rows and columns that callers never see.

    Large rows go first and columns are pivoted. A vector of targets ``b`` may be
    shorter than a column of ``A``: the remaining targets are zero.
    """

    def __init__(self, A: Array) -> None:
        rows = np.argsort(-np.abs(A).max(axis=1), kind="stable")
        Q, self._R, self._columns = scipy.linalg.qr(
            A[rows], mode="economic", pivoting=True
        )
        self._Q = Q[np.argsort(rows)]

    def solve(self, b: Array) -> Array:
        """Return the w that minimises ``|A w - b|``."""
        return self._solve_R(b @ self._Q[: len(b)])

    def minimum(self, b: Array) -> float:
        """Return the least value of ``|A w - b|**2 / 2``."""
        residual = self._Q @ (b @ self._Q[: len(b)])
        residual[: len(b)] -= b
        return float(residual @ residual / 2)

    def diagonal(self) -> Array:
        """Return the sizes on the diagonal of R."""
        return np.asarray(np.abs(self._R.diagonal()))

    def spread(self, phi: Array) -> Array:
        """Return ``phi @ inv(A.T @ A) @ phi`` for a vector, or for each row."""
        z = solve_triangular(self._R, phi.T[self._columns], trans="T")
        squares: Array = np.sum(z**2, axis=0)
        return squares

    def draw(self, count: int, rng: np.random.Generator) -> Array:
        """Return rows from a Gaussian with mean 0 and covariance ``inv(A.T @ A)``."""
        count = check_count(count, len(self._R), "weights")
        checks.generator(rng)
        return self._solve_R(rng.standard_normal((len(self._R), count))).T

    def _solve_R(self, z: Array) -> Array:
        w: Array = solve_triangular(self._R, z)[np.argsort(self._columns)]
        return w
