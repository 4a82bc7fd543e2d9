"""Put a picture or a table before the reader, in Jupyter or in plain Python."""

import base64
import io
import json
import tempfile
import uuid
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import matplotlib.image
import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from prmlbook.notebook._assets import script, stylesheet
from prmlbook.notebook._picture import Picture
from prmlbook.notebook._svg import unknown_glyphs_allowed
from prmlbook.plots import PAPER

#: The key of an output's metadata under which the book finds its data.
METADATA_KEY = "prmlbook"
_DPI = 200


def can_show(kind: str) -> bool:
    """Tell whether whatever runs this code takes outputs of a MIME type."""
    shell: Any = get_ipython()
    return shell is not None and kind in shell.display_formatter.active_types


def _png(figures: Sequence[Figure]) -> tuple[str, int]:
    """Return the panels as one image in base 64, and its width in CSS pixels."""
    panels = []
    for figure in figures:
        stream = io.BytesIO()
        with unknown_glyphs_allowed():
            figure.savefig(stream, format="png", dpi=_DPI, facecolor=PAPER)
        panels.append(matplotlib.image.imread(io.BytesIO(stream.getvalue())))
    height, width, _ = np.max([panel.shape for panel in panels], axis=0)
    across = len(panels) if len(panels) <= 3 else 2
    sheet = np.ones((-(-len(panels) // across) * height, across * width, 4), "f4")
    for index, panel in enumerate(panels):
        top, left = index // across * height, index % across * width
        sheet[top : top + len(panel), left : left + panel.shape[1]] = panel
    stream = io.BytesIO()
    matplotlib.image.imsave(stream, sheet, format="png")
    return base64.b64encode(stream.getvalue()).decode(), sheet.shape[1] * 110 // _DPI


def show_picture(picture: Picture, figures: Sequence[Figure]) -> None:
    """Show a picture, whose opening frame is drawn in the figures.

    An untrusted notebook runs no script and strips SVG. So the HTML holds a plain
    image, and a script that puts the live drawing in its place.
    """
    name = f"f{uuid.uuid4().hex[:8]}"
    live = f"<style>{stylesheet()}</style>{picture.html(name, 'Figure')}"
    data, image = {"text/plain": "<Figure>"}, ""
    metadata: dict[str, object] = {METADATA_KEY: {"picture": vars(picture)}}
    if can_show("image/png"):
        data["image/png"], width = _png(figures)
        metadata["image/png"] = {"width": width}
        source = f"data:image/png;base64,{data['image/png']}"
        image = f'<img alt="Figure" width="{width}" src="{source}">'
    quoted = json.dumps(live).replace("<", r"\u003c")
    data["text/html"] = (
        f'<div id="{name}">{image}</div><script>'
        f'document.getElementById("{name}").innerHTML = {quoted};\n{script()}</script>'
    )
    if can_show("text/html"):
        display(data, metadata=metadata, raw=True)
    else:
        path = Path(tempfile.gettempdir(), f"prmlbook-{name}.html")
        path.write_text(f'<meta charset="utf-8">{data["text/html"]}', encoding="utf-8")
        print("To see the figure, open", path.as_uri())


def show_table(cells: list[list[str]]) -> None:
    """Show rows of text, the first as the header."""
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    plain = "\n".join("  ".join(map(str.rjust, row, widths)) for row in cells)
    lines = [
        "| " + " | ".join(escape(cell).replace("|", "&#124;") for cell in row) + " |"
        for row in cells
    ]
    lines.insert(1, "|" + " ---: |" * len(widths))
    if can_show("text/markdown"):
        data = {"text/markdown": "\n".join(lines), "text/plain": plain}
        display(data, metadata={METADATA_KEY: {"table": cells}}, raw=True)
    else:
        print(plain)
