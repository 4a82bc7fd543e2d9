"""Leave-one-out errors for many degrees and penalties, from one factorisation.

A miss is the residual over the slack, 1 - h. Each of those is its value without a
penalty, plus a share of every singular direction of the raw design matrix.
"""

import functools

import numpy as np
import scipy.linalg
from scipy.linalg import lapack

from prmlbook._basis import NewtonBasis
from prmlbook._checks import Array
from prmlbook._problem import Problem

#: The misses that we hold in memory at a time.
BLOCK = 2**20
#: A miss loses half as many digits as its slack has leading zeros. Below this we refit.
MIN_SLACK = 1e-6
#: A sweep over more penalties than this accepts the square of that slack.
FEW_PENALTIES = 1000
#: The limit on the refits for one degree, which a few penalties cannot reach.
MAX_REFITS = 40_000


class Sweep:
    """The basis of the highest degree, which starts with that of every lower one."""

    def __init__(self, x: Array, t: Array, degree: int) -> None:
        self._x, self._t, self._centred = x, t, t - t.mean()
        self._basis = NewtonBasis.for_inputs(x, degree)
        Phi = self._basis(x)[:, : self._basis.rank]
        self._Q, self._R = scipy.linalg.qr(Phi, mode="economic")

    def _unpenalised(self, Q: Array) -> tuple[Array, Array]:
        """Return the residual and the slack of each point, as columns."""
        residual = self._centred - Q @ (self._centred @ Q)
        slack = 1 - np.einsum("nj,nj->n", Q, Q)
        for n in np.flatnonzero(slack < 0.01):  # a sum of squares does not cancel
            rest = -Q @ Q[n]
            rest[n] += 1
            residual[n], slack[n] = rest @ residual, rest @ rest
        return residual[:, None], slack[:, None]

    def _directions(self, Q: Array, degree: int) -> tuple[Array, Array]:
        """Return the raw design matrix's left singular vectors, and their values."""
        rank = Q.shape[1]
        root, order = self._basis.penalty.root(degree + 1, rank)
        seen = order[-rank:]
        B = lapack.dtrtrs(root[seen][:, seen], self._R[:rank, seen].T, trans=1)[0].T
        # The values span dozens of powers of ten: only Jacobi's method finds them all.
        s, U, _, work, _, info = lapack.dgejsv(B, joba=0, jobv=3, jobr=0, jobp=0)
        if info:
            raise FloatingPointError("the singular values did not converge")
        return Q @ U, s[:, None] * (work[0] / work[1])

    def errors(self, degree: int, lams: Array) -> Array:
        """Return the RMS error for each penalty."""
        x, t, Q = self._x, self._t, self._Q[:, : degree + 1]
        plain_residual, plain_slack = self._unpenalised(Q)
        U, s = self._directions(Q, degree) if lams.any() else (Q[:, :1], np.ones(1))
        pull, leverage = U * (t @ U), U**2
        bound = MIN_SLACK if len(lams) <= FEW_PENALTIES else MIN_SLACK**2

        @functools.cache
        def without(n: int) -> Problem:
            return Problem(np.delete(x, n), np.delete(t, n), degree)

        errors, refits, step = np.empty(len(lams)), 0, max(BLOCK // len(x), 1)
        for start in range(0, len(lams), step):
            some = lams[start : start + step]
            removed = np.atleast_2d(np.sqrt(some) / np.hypot(s, np.sqrt(some))) ** 2
            miss, slack = pull @ removed, leverage @ removed
            if Q.shape[1] < len(x):
                miss, slack, size = miss + plain_residual, slack + plain_slack, 1
            else:  # the plain fit is exact, so only the penalty's share has errors
                size = removed.max(axis=0)
            doubtful = slack <= bound * size
            if (refits := refits + int(doubtful.sum())) > MAX_REFITS:
                raise ValueError(
                    f"at degree {degree} a point lies so far from the rest that it "
                    f"needs a fit for each penalty, past the limit of {MAX_REFITS:,}: "
                    f"use at most {FEW_PENALTIES:,} penalties, or larger ones"
                )
            np.divide(miss, slack, out=miss, where=~doubtful)
            for n, k in np.argwhere(doubtful) if refits else []:
                others = without(n)
                miss[n, k] = t[n] - others.basis.evaluate(x[n], others.solve(some[k]))
            errors[start : start + step] = np.einsum("nk,nk->k", miss, miss)
        return np.sqrt(errors / len(x))
