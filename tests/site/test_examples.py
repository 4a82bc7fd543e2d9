"""The cells that a reader sees run alone, and print what the page shows."""

import ast
import re

import pytest
from built import ROOT, SOURCES

from _ext.cells import pool, source
from _ext.cells.store import Run, Store

STORE = Store(ROOT / "_build/outputs", ROOT / "requirements.txt")
NAMES = [name for name, path in SOURCES.items() if source.read(path).startswith("---")]


def cells(name):
    """Each cell, with its tags and the outputs that the build stored."""
    text = source.read(SOURCES[name])
    found = source.code_cells(source.as_notebook(text))
    tags = [set(cell.metadata.get("tags", [])) for cell in found]
    stored = STORE.outputs(SOURCES[name])
    return zip(source.located_cells(text), tags, stored, strict=True)


def run_without(name, left_out):
    kept = [(cell, shown) for cell, tags, shown in cells(name) if not tags & left_out]
    ((_, run),) = pool.run_all({SOURCES[name]: [cell for cell, _ in kept]}, 1)
    assert isinstance(run, Run), f"{name}.md:{run.line}: {run.message}"
    return [(*pair, outputs) for pair, outputs in zip(kept, run.outputs, strict=True)]


@pytest.mark.parametrize("name", NAMES)
def test_the_visible_cells_alone_print_what_the_page_shows(name):
    for cell, shown, outputs in run_without(name, {"hide-input", "remove-cell"}):
        where = f"{name}.md:{cell.line}"
        assert outputs == shown, where
        assert all(output["output_type"] == "stream" for output in outputs), where
        lines = "".join(output["text"] for output in outputs).splitlines()
        quiet = ast.Import | ast.ImportFrom | ast.FunctionDef
        if not all(isinstance(s, quiet) for s in ast.parse(cell.source).body):
            assert 1 <= len(lines) <= 16, f"{where} should print a short result"
        assert all(len(line) <= 79 for line in lines), where


@pytest.mark.parametrize("name", NAMES)
def test_the_figures_need_no_removed_cell(name):
    for cell, shown, outputs in run_without(name, {"remove-cell"}):
        ours, theirs = ([o.get("metadata") for o in x] for x in (outputs, shown))
        assert ours == theirs, f"{name}.md:{cell.line}"


@pytest.mark.parametrize("name", NAMES)
def test_only_removed_cells_assert_or_glue(name):
    for cell, tags, _ in cells(name):
        if "remove-cell" not in tags:
            found = re.search(r"\bassert\b|assert_\w+\(|\bglue\b", cell.source)
            assert not found, f"{name}.md:{cell.line}"
