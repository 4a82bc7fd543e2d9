"""PRML's ten points, and more data from the same source."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from prmlbook import _checks as checks
from prmlbook._checks import Array

__all__ = ["bishop_points", "noisy_sine", "sine"]

MAX_POINTS = 10**8


def bishop_points() -> tuple[Array, Array]:
    """Return the inputs :math:`x_n = n/9` and the targets of PRML's Figure 1.2.

    Returns
    -------
    x, t : ndarray
        Ten inputs from 0 to 1, and their targets.

    Examples
    --------
    >>> from prmlbook import datasets
    >>> x, t = datasets.bishop_points()
    >>> len(x), float(t[0])
    (10, 0.349486)
    """
    first = [0.349486, 0.830839, 1.007332, 0.971507, 0.133066]
    second = [0.166823, -0.848307, -0.445686, -0.563567, 0.261502]
    return np.arange(10) / 9, np.array(first + second)


def sine(x: ArrayLike) -> Array:
    r"""Return :math:`\sin 2\pi x`, the true curve of Section 1.1.

    Parameters
    ----------
    x
        One input, or an array of them.

    Returns
    -------
    ndarray
        The curve's value at each input.

    Examples
    --------
    >>> from prmlbook import datasets
    >>> float(datasets.sine(0.25))
    1.0
    """
    x = checks.array("x", x)
    return np.sin(2 * np.pi * np.fmod(x, 2))  # whole turns would cost digits


def noisy_sine(
    n: int,
    rng: np.random.Generator,
    *,
    noise: float = 0.3,
    spacing: Literal["even", "random"] = "even",
) -> tuple[Array, Array]:
    r"""Draw ``n`` points :math:`t = \sin 2\pi x + \epsilon`, as in Section 1.1.

    Parameters
    ----------
    n
        How many points, up to :math:`10^8`.
    rng
        The source of randomness.
    noise
        The standard deviation of the Gaussian noise.
    spacing
        How the inputs cover [0, 1]: ``"even"``, or uniformly at ``"random"``.

    Returns
    -------
    x, t : ndarray
        The inputs and their targets.

    Examples
    --------
    >>> import numpy as np
    >>> from prmlbook import datasets
    >>> x, t = datasets.noisy_sine(5, np.random.default_rng(0), noise=0)
    >>> x.tolist(), float(t[1])
    ([0.0, 0.25, 0.5, 0.75, 1.0], 1.0)
    """
    n = checks.integer("n", n, 1, MAX_POINTS)
    noise = checks.number("noise", noise, 0)
    checks.generator(rng)
    checks.require("spacing", spacing, spacing in ("even", "random"), "even or random")
    x = np.linspace(0, 1, n) if spacing == "even" else rng.uniform(size=n)
    return x, sine(x) + rng.normal(0, noise, n)
