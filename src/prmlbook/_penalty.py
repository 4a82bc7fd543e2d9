"""The penalty on the raw weights, seen from a Newton basis.

The raw weights are ``T @ v``, and the terms of that product can cancel to hundreds of
digits. T has at most 31 rows, so we can afford decimal arithmetic with all of those
digits. Only results that are safe to round come back as float64.
"""

import decimal
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prmlbook._checks import Array

Decimals = NDArray[np.object_]

#: Digits to carry beyond those that can cancel.
SPARE_DIGITS = 40
#: A row of the penalty that is smaller than this has no effect, so we keep it from 0.
SMALLEST_ROW = 1e-250

_ROUNDED = decimal.Context(20)


def _decimals(values: Array) -> Decimals:
    return np.asarray(np.frompyfunc(decimal.Decimal, 1, 1)(values))


def _floats(values: Decimals) -> Array:
    rounded = values.astype(np.float64)
    if np.isinf(rounded).any():
        raise OverflowError
    return rounded


class Penalty:
    """``|T v|**2``, where column j of T holds the raw weights of function j."""

    def __init__(self, nodes: Array, scales: Array) -> None:
        # These bound the entries of T and of its inverse.
        up = np.maximum(np.log10(1 + np.abs(nodes)) - np.log10(scales), 0)
        down = np.log10(np.maximum(np.abs(nodes).max(initial=0) + scales, 1))
        self._digits = SPARE_DIGITS + 2 * int(np.sum(up + down))
        with self._precision():
            T = _decimals(np.eye(len(nodes) + 1))
            pairs = zip(_decimals(nodes), _decimals(scales), strict=True)
            for j, (node, scale) in enumerate(pairs):
                T[1:, j + 1] = T[:-1, j]
                T[:, j + 1] = (T[:, j + 1] - node * T[:, j]) / scale
            self._T, self._gram = T, T.T @ T

    def _precision(self, more: int = 0) -> AbstractContextManager[Any]:
        return decimal.localcontext(decimal.Context(self._digits + more))

    def log_volume_ratio(self, lam: float, diagonal: Array) -> float:
        """Return ``ln |det(sqrt(lam) T) / det(R)|``, given the diagonal of R."""
        with self._precision():
            ratios = self._T.diagonal() / _decimals(diagonal)
            square = np.prod(decimal.Decimal(lam) * ratios**2)
            return float(square.ln(_ROUNDED)) / 2

    def root(self, size: int, rank: int) -> tuple[Array, list[int]]:
        """Return U with ``U.T @ U == T.T @ T`` on the first ``size`` functions.

        This is Cholesky's method with pivoting, so each row is a scale times numbers
        up to 1, and rounding it does no harm. In ``order``, U is upper triangular.
        The functions from ``rank`` on, which are zero on the data, go first, from the
        last one down. Each row has the index of its pivot.
        """
        U, order, left = np.zeros((size, size)), [], list(range(size))
        G = self._gram[:size, :size].tolist()
        with self._precision():
            while left:
                p = left[-1] if left[-1] >= rank else max(left, key=lambda j: G[j][j])
                row = U[p]
                left.remove(p)
                order.append(p)
                row[p] = scale = max(float(G[p][p].sqrt(_ROUNDED)), SMALLEST_ROW)
                if scale == np.inf:
                    raise OverflowError
                for k, i in enumerate(left):
                    ratio = G[p][i] / G[p][p]
                    row[i] = float(ratio) * scale
                    for j in left[k:]:
                        G[i][j] = G[j][i] = G[i][j] - ratio * G[p][j]
        return U, order

    def solve(self, Phi: Array, t: Array, lam: float, *, raw: bool = False) -> Array:
        """Return the v that minimises (1.4), or if ``raw`` the weights ``T @ v``."""
        with self._precision(abs(decimal.Decimal(lam).adjusted())):
            A, size = _decimals(Phi), len(self._T)
            G = A.T @ A + decimal.Decimal(lam) * self._gram
            v = A.T @ _decimals(t)
            for j in range(size):  # Gaussian elimination
                rest, ratios = slice(j + 1, size), G[j + 1 :, j] / G[j, j]
                G[rest, rest] -= np.outer(ratios, G[j, rest])
                v[rest] -= np.multiply.outer(ratios, v[j])
            for j in reversed(range(size)):
                v[j] = (v[j] - G[j, j + 1 :] @ v[j + 1 :]) / G[j, j]
            return _floats(self._T @ v if raw else v)
