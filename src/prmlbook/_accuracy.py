"""One estimate of lost accuracy: disturb the data as rounding does, and solve again."""

import numpy as np
from numpy.typing import ArrayLike

from prmlbook import _labels
from prmlbook._checks import Array

#: The size of the disturbance: a few roundings, as a factorisation makes.
NUDGE = 1e-15
#: A result that moves by more than this share of its size gets a warning.
TOLERANCE = 1e-6


class ExactFitError(ValueError):
    """The residuals are only rounding error, so the likelihood has no maximum."""


def nudged(data: Array, sizes: ArrayLike) -> Array:
    """Return data with the rounding errors of numbers of these sizes, always alike."""
    noise = np.random.default_rng(0).normal(0, NUDGE, data.shape)
    noise *= np.asarray(sizes)
    return data + noise


def warn_if_moved(change: ArrayLike, size: ArrayLike, what: str, cause: str) -> None:
    """Warn if the largest change from a nudge is too much of the largest size."""
    moved, largest = np.max(np.abs(change)), np.max(np.abs(size))
    if moved > TOLERANCE * largest:
        digits = int(np.log10(max(largest / moved, 1)))
        message = f"{what} may keep only {digits} of 16 digits, because {cause}"
        _labels.warn(message, RuntimeWarning)


def compare_weights(
    w: Array, other: Array, columns: Array, t: Array, cause: str
) -> None:
    """Judge each weight by its part in the fit, given the sizes of the columns."""
    terms = np.append(w * columns, t)
    warn_if_moved((other - w) * columns, terms, "the weights", cause)
