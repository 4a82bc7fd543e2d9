"""A polynomial fit, reduced to a few rows in a basis that suits the data."""

from functools import cached_property

import numpy as np

from prmlbook import _accuracy as accuracy
from prmlbook._basis import NewtonBasis
from prmlbook._checks import Array, frozen
from prmlbook._qr import PivotedQR

_UNDETERMINED = (
    "the raw powers of x are nearly dependent: "
    "lower the degree, centre x, or use predict, which does not need them"
)


class Problem:
    """The error (1.2) of any polynomial is ``|Phi v - t|**2 / 2`` in ``basis``."""

    def __init__(self, x: Array, t: Array, degree: int) -> None:
        self.basis = NewtonBasis.for_inputs(x, degree)
        self.Phi, self.t = self.basis.compress(x, t)

    @cached_property
    def _root(self) -> Array:
        return self.basis.penalty.root(self.Phi.shape[1], self.basis.rank)[0]

    def factor(self, lam: float) -> PivotedQR:
        """Return the factorisation of the data, with the penalty under them."""
        if not lam:
            return PivotedQR(self.Phi)
        return PivotedQR(np.vstack([self.Phi, np.sqrt(lam) * self._root]))

    def solve(self, lam: float) -> Array:
        """Return the v that minimises (1.4)."""
        if self.basis.rank == self.Phi.shape[1]:
            return self.factor(lam).solve(self.t)
        # Only the penalty sets the remaining entries, by sums that cancel.
        return self.basis.penalty.solve(self.Phi, self.t, lam)

    def weights(self, lam: float) -> Array:
        """Return the raw weights that minimise (1.4), and warn if they are noise."""
        # The first target holds the level, which never met the others' rounding.
        nudged = accuracy.nudged(self.t, np.abs(self.t[1:]).max(initial=0))
        both = np.column_stack([self.t, nudged])
        w, other = self.basis.penalty.solve(self.Phi, both, lam, raw=True).T
        # The size of each power on the data, and of the targets, over the largest.
        reach = np.sum(abs(self.basis.nodes[:1]) + self.basis.scales[:1]) or 1
        logs = np.arange(len(w)) * np.log(reach)
        sizes = np.exp(logs - logs.max())
        accuracy.compare_weights(w, other, sizes, self.t * sizes[0], _UNDETERMINED)
        return frozen(w)
