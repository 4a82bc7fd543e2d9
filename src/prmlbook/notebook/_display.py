"""Hand figures, tables and numbers to Jupyter, with their data for the book."""

import math
import uuid
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from prmlbook.notebook import _picture, _svg
from prmlbook.notebook._assets import script, stylesheet
from prmlbook.notebook._picture import Picture
from prmlbook.notebook._text import typeset

#: The key of an output's metadata under which the book finds its data.
METADATA_KEY = "prmlbook"
_GLUE_PREFIX = "application/papermill.record/"  # myst-nb's own format
#: The type of the output that holds a glued value.
GLUE_TYPE = f"{_GLUE_PREFIX}text/plain"


def figures(axes: Iterable[Axes]) -> list[Figure]:
    """Return the distinct figures that hold the axes, in order."""
    found = (ax.get_figure(root=True) for ax in axes)
    return list(dict.fromkeys(figure for figure in found if figure is not None))


def draw_panels(axes: Sequence[Axes], pool: dict[str, int]) -> list[list[int]]:
    """Add each panel's SVG pieces to the pool, and return their indices."""
    return [
        [
            pool.setdefault(_picture.prefix_ids(piece, str(number)), len(pool))
            for piece in _svg.pieces(figure)
        ]
        for number, figure in enumerate(figures(axes))
    ]


def sizes(axes: Sequence[Axes]) -> list[list[float]]:
    """Return each panel's width and height in points."""
    return [(figure.get_size_inches() * 72).tolist() for figure in figures(axes)]


def publish(picture: Picture) -> None:
    """Display a picture, with the style and script that it needs outside the site."""
    name = f"f{uuid.uuid4().hex[:8]}"
    markup = f"<style>{stylesheet()}</style>{picture.html(name, 'Figure')}"
    if picture.sliders:
        markup += f"<script>{script()}</script>"
    metadata = {METADATA_KEY: {"picture": vars(picture)}}
    display({"text/html": markup}, metadata=metadata, raw=True)


def show(*axes: Axes) -> None:
    """Show panels from :func:`prmlbook.plots.panels` as one figure.

    Examples
    --------
    >>> from prmlbook import notebook, plots
    >>> notebook.show(plots.panel())  # doctest: +ELLIPSIS
    {'text/html': ...<svg viewBox="0 0 324 208.8"...
    """
    if not axes or not all(isinstance(ax, Axes) for ax in axes):
        raise TypeError("show takes one or more Axes: write show(ax) or show(*axes)")
    pool: dict[str, int] = {}
    frame = _picture.Frame(panels=draw_panels(axes, pool), readouts=[])
    publish(
        Picture(
            sizes=sizes(axes),
            pieces=list(pool),
            frames=[frame],
            start=0,
            sliders=[],
            readouts=[],
        )
    )


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    """Show a table. Cells are plain text, with any maths between dollar signs.

    Examples
    --------
    >>> from prmlbook import notebook
    >>> notebook.table(["$M$", "Error"], [[3, "0.19"]])  # doctest: +ELLIPSIS
    {'text/markdown': '| $M$ | Error |...| 3 | 0.19 |'}
    """
    cells = [[typeset(str(cell)) for cell in row] for row in (header, *rows)]
    for number, row in enumerate(cells):
        if len(row) != len(header):
            raise ValueError(f"row {number} has {len(row)} cells, not {len(header)}")
    lines = [
        "| " + " | ".join(escape(cell).replace("|", "&#124;") for cell in row) + " |"
        for row in cells
    ]
    lines.insert(1, "|" + " ---: |" * len(header))
    metadata = {METADATA_KEY: {"table": cells}}
    display({"text/markdown": "\n".join(lines)}, metadata=metadata, raw=True)


def glue(**values: Any) -> None:
    """Keep computed values for the page's sentences to quote. Shows nothing.

    A value is a finite number, a ``Fraction`` or a string without words to translate.

    Examples
    --------
    >>> from prmlbook import notebook
    >>> notebook.glue(error=float("nan"))
    Traceback (most recent call last):
    ValueError: error is nan: a sentence can only quote one finite value
    """
    for key, value in values.items():
        if np.ndim(value) or (
            isinstance(value, float | np.floating) and not math.isfinite(value)
        ):
            raise ValueError(
                f"{key} is {value}: a sentence can only quote one finite value"
            )
        metadata = {"scrapbook": {"name": key, "mime_prefix": _GLUE_PREFIX}}
        display({GLUE_TYPE: str(value)}, metadata=metadata, raw=True)
