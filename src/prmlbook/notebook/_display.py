"""Hand figures, tables and numbers to Jupyter, with their data for the book."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from prmlbook.notebook import _hosts, _picture, _svg
from prmlbook.notebook._picture import Picture
from prmlbook.notebook._text import typeset

_GLUE_PREFIX = "application/papermill.record/"  # myst-nb's own format
#: The type of the output that holds a glued value.
GLUE_TYPE = f"{_GLUE_PREFIX}text/plain"


def figures(axes: Iterable[Axes]) -> list[Figure]:
    """Return the distinct figures that hold the axes, in order."""
    found = (ax.get_figure(root=True) for ax in axes)
    return list(dict.fromkeys(figure for figure in found if figure is not None))


def draw_panels(
    axes: Sequence[Axes], pool: dict[str, int], *, opening: bool = True
) -> list[list[int]]:
    """Add each panel's SVG pieces to the pool, and return their indices."""
    trim = str if opening else _svg.without_outline
    return [
        [
            pool.setdefault(_picture.prefix_ids(trim(piece), str(number)), len(pool))
            for piece in _svg.pieces(figure)
        ]
        for number, figure in enumerate(figures(axes))
    ]


def sizes(axes: Sequence[Axes]) -> list[list[float]]:
    """Return each panel's width and height in points."""
    return [(figure.get_size_inches() * 72).tolist() for figure in figures(axes)]


def show(*axes: Axes) -> None:
    """Show panels from :func:`prmlbook.plots.panels` as one figure.

    Outside Jupyter, it is saved as a web page in the folder for temporary files.

    Examples
    --------
    >>> from prmlbook import notebook, plots
    >>> notebook.show(plots.panel())  # doctest: +ELLIPSIS
    To see the figure, open file://...html
    """
    if not axes or not all(isinstance(ax, Axes) for ax in axes):
        raise TypeError("show takes one or more Axes: write show(ax) or show(*axes)")
    pool: dict[str, int] = {}
    frame = _picture.Frame(panels=draw_panels(axes, pool), readouts=[])
    picture = Picture(sizes(axes), list(pool), [frame], 0, sliders=[], readouts=[])
    _hosts.show_picture(picture, figures(axes))


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    """Show a table. Cells are plain text, with any maths between dollar signs.

    Examples
    --------
    >>> from prmlbook import notebook
    >>> notebook.table(["Degree", "Error"], [[3, "0.19"]])
    Degree  Error
         3   0.19
    """
    cells = [[typeset(str(cell)) for cell in row] for row in (header, *rows)]
    for number, row in enumerate(cells):
        if len(row) != len(header):
            raise ValueError(f"row {number} has {len(row)} cells, not {len(header)}")
    _hosts.show_table(cells)


def glue(**values: Any) -> None:
    """Keep computed values for the page's sentences to quote. Shows nothing.

    A value is a finite number, a ``Fraction`` or a string without words to translate.

    Examples
    --------
    >>> from prmlbook import notebook
    >>> notebook.glue(error=0.187, points=10)
    """
    for key, value in values.items():
        if np.ndim(value) or (
            isinstance(value, float | np.floating) and not math.isfinite(value)
        ):
            raise ValueError(
                f"{key} is {value}: a sentence can only quote one finite value"
            )
        metadata = {"scrapbook": {"name": key, "mime_prefix": _GLUE_PREFIX}}
        if _hosts.can_show("text/html"):
            display({GLUE_TYPE: str(value)}, metadata=metadata, raw=True)
