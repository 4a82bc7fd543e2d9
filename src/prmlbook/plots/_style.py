"""The palette, and empty panels in the book's style."""

from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from prmlbook import _checks as checks

#: Each colour on a light page and on a dark one: Okabe and Ito's colour-blind safe
#: hues, adjusted for contrast. On a page each becomes a CSS variable.
PALETTE = {
    "blue": ("#0072b2", "#56b4e9"),
    "red": ("#c8500a", "#ff8a4a"),
    "green": ("#008a65", "#35c9a0"),
    "purple": ("#b0559a", "#e09acb"),
    "gold": ("#b07c00", "#ebd04f"),
    "ink": ("#22262b", "#dde2e8"),
    "grey": ("#6b7280", "#98a1ad"),
    "paper": ("#ffffff", "#14181e"),
}
BLUE, RED, GREEN, PURPLE, GOLD, INK, GREY, PAPER = (c[0] for c in PALETTE.values())

_STYLE: dict[Any, Any] = {
    **matplotlib.rc_params_from_file(
        Path(__file__).with_name("book.mplstyle"), use_default_template=False
    ),
    **dict.fromkeys(["axes.edgecolor", "grid.color"], GREY),
    **dict.fromkeys(["xtick.color", "ytick.color"], GREY),
    **dict.fromkeys(["text.color", "axes.labelcolor", "patch.edgecolor"], INK),
    **dict.fromkeys(["xtick.labelcolor", "ytick.labelcolor"], INK),
    "legend.facecolor": PAPER,
    "axes.prop_cycle": cycler("color", [BLUE, RED, GREEN, PURPLE, GOLD]),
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
    matplotlib.style.use(_STYLE)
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
