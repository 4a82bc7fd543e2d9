"""The palette, and empty panels in the book's style."""

from pathlib import Path

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from prmlbook import _checks as checks

# Okabe and Ito's colour-blind safe hues, darkened to stand out on white. On a page
# each becomes a CSS variable, which the dark theme redefines.
BLUE = "#0072b2"
RED = "#c8500a"
GREEN = "#008a65"
PURPLE = "#b0559a"
GOLD = "#b07c00"
INK = "#22262b"
GREY = "#6b7280"
PAPER = "#ffffff"

CSS_NAMES = {
    BLUE: "blue",
    RED: "red",
    GREEN: "green",
    PURPLE: "purple",
    GOLD: "gold",
    INK: "ink",
    GREY: "grey",
    PAPER: "paper",
}
MAX_PANELS = 12


def panels(count: int, *, size: tuple[float, float] | None = None) -> list[Axes]:
    """Return empty Axes in the book's style, each in a figure of its own.

    Separate figures sit side by side on a wide screen and stack on a phone, so that
    their text never shrinks. The call makes the book's style matplotlib's current one.

    Parameters
    ----------
    count
        How many panels, at most 12.
    size
        Width and height of each, in inches. By default one panel fills a row, three
        share a row, and any other number go two to a row.

    Examples
    --------
    >>> from prmlbook import plots
    >>> left, right = plots.panels(2)
    >>> left.figure is right.figure
    False
    """
    count = checks.integer("count", count, 1, MAX_PANELS)
    size = size or {1: (4.5, 2.9), 3: (2.3, 2.2)}.get(count, (3.3, 2.5))
    matplotlib.style.use(Path(__file__).with_name("book.mplstyle"))
    figures = [Figure(size, dpi=72, layout="constrained") for _ in range(count)]
    return [figure.add_subplot() for figure in figures]


def panel(*, size: tuple[float, float] | None = None) -> Axes:
    """Return one empty Axes in the book's style; see :func:`panels`.

    Examples
    --------
    >>> from prmlbook import plots
    >>> plots.panel(size=(4, 3)).figure.get_size_inches().tolist()
    [4.0, 3.0]
    """
    return panels(1, size=size)[0]
