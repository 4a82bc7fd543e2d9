"""Marks that figures on any topic use."""

from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike

from prmlbook.plots._style import BLUE, INK


def label(
    ax: Axes,
    x: float,
    y: float,
    text: str,
    color: str = INK,
    *,
    ha: Literal["left", "center", "right"] = "center",
) -> None:
    """Write a name at a point in data coordinates: a direct label beats a legend.

    Examples
    --------
    >>> from prmlbook import plots
    >>> ax = plots.panel()
    >>> plots.label(ax, 0.5, 0.5, "training", plots.BLUE)
    >>> ax.texts[0].get_text()
    'training'
    """
    ax.text(x, y, text, color=color, ha=ha, va="center")


def shade(
    ax: Axes,
    opacity: ArrayLike,
    color: str = BLUE,
    *,
    extent: tuple[float, float, float, float] | None = None,
) -> None:
    """Draw a matrix as cells of one colour, which reads on a light or a dark page.

    Parameters
    ----------
    ax
        Where to draw.
    opacity
        Values from 0 to 1. Row 0 is drawn at the bottom.
    color
        A colour of the palette.
    extent
        Left, right, bottom and top. By default each cell is a unit square.

    Examples
    --------
    >>> from prmlbook import plots
    >>> ax = plots.panel()
    >>> plots.shade(ax, [[0.0, 0.5], [1.0, 0.2]])
    >>> ax.collections[0].get_facecolor()[:, 3].tolist()
    [0.5, 1.0, 0.2]
    """
    values = np.asarray(opacity, dtype=float)
    rows, columns = values.shape
    left, right, bottom, top = extent or (0, columns, 0, rows)
    ax.pcolor(
        np.linspace(left, right, columns + 1),
        np.linspace(bottom, top, rows + 1),
        np.ma.masked_equal(values, 0),
        facecolors=[to_rgba(color, value) for value in values[values != 0]],
        edgecolors="none",
    ).set_array(None)
