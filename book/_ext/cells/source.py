"""A page's Markdown as a notebook, and its code cells with their line numbers."""

from pathlib import Path
from typing import Any

from myst_nb.core.read import is_myst_markdown_notebook, read_myst_markdown_notebook

from _ext.cells.store import Cell


def read(page: Path) -> str:
    return page.read_text(encoding="utf-8-sig")


def as_notebook(text: str) -> Any:
    if not text.strip():
        raise ValueError("the page is empty")
    notebook = read_myst_markdown_notebook(text, add_source_map=True)
    runs = "kernelspec" in notebook.metadata or code_cells(notebook)
    if runs and not is_myst_markdown_notebook(text):
        raise ValueError("a page that runs needs 'file_format: mystnb' at its top")
    return notebook


def code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def located_cells(text: str) -> list[Cell]:
    """Return the code cells, each with the line on which its code starts."""
    notebook, lines = as_notebook(text), text.splitlines()
    return [
        Cell(lines.index(cell.source.partition("\n")[0], fence) + 1, cell.source)
        if cell.source
        else Cell(fence, "")
        for cell, fence in zip(
            notebook.cells, notebook.metadata.source_map, strict=True
        )
        if cell.cell_type == "code"
    ]
