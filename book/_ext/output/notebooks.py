"""Offer each page as a Jupyter notebook, in the language of the edition."""

from typing import Any

import nbformat
from docutils import nodes
from nbformat import v4
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.locale import _

from _ext.cells import source
from _ext.output.markdown import blocks

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SETUP = _(
    "To run this notebook, install the package with its book extra: "
    '`pip install ".[book]"` in a clone of prmlbook.'
)


def notebook(doctree: nodes.document, code: dict[int, str]) -> Any:
    """Interleave the page's prose with its code cells, which are keyed by index."""
    cells: list[Any] = []
    waiting = dict(code)

    def add_code(last: int, hidden: bool) -> None:
        # Cells that the page removes have no mark, but later ones may need them.
        for index in [index for index in waiting if index <= last]:
            metadata = {"jupyter": {"source_hidden": hidden or index < last}}
            cells.append(v4.new_code_cell(waiting.pop(index), metadata=metadata))

    for number, block in enumerate(blocks(doctree)):
        if not isinstance(block, str):
            add_code(block.index, block.hidden)
        elif cells and cells[-1].cell_type == "markdown" and not block.startswith("#"):
            cells[-1].source += f"\n\n{block}"
        else:
            note = f"\n\n*{SETUP}*" if code and number == 0 else ""
            cells.append(v4.new_markdown_cell(block + note))
    add_code(max(code, default=0), True)
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def write(
    app: Sphinx, page: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None or doctree.next_node(addnodes.desc):  # search page, API pages
        return
    cells = enumerate(source.as_notebook(source.read(app.env.doc2path(page))).cells)
    code = {index: cell.source for index, cell in cells if cell.cell_type == "code"}
    target = app.outdir / f"{page}.ipynb"
    target.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook(doctree, code), target)
    context["notebook"] = target.name
