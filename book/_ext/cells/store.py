"""Run a page's cells, or reuse the outputs of the same cells on the same package.

So a change of prose runs nothing, and every language shows the very same numbers.
"""

import hashlib
import json
import os
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import nbclient
import nbformat
from jupyter_cache.executors import utils
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from traitlets.config import Config

from _ext._shared import PARALLEL_SAFE


def run(notebook: Any, **options: Any) -> None:
    """Execute over socket files: kernels that start together can clash on TCP ports."""
    with tempfile.TemporaryDirectory() as folder:
        config = Config({"KernelManager": {"transport": "ipc", "ip": f"{folder}/k"}})
        nbclient.execute(notebook, config=config, startup_timeout=300, **options)


def execute(store: Path, package: str, notebook: Any, **options: Any) -> None:
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    key = json.dumps([package, [(cell.source, cell.metadata) for cell in cells]])
    path = store / f"{hashlib.sha256(key.encode()).hexdigest()}.ipynb"
    if path.exists():
        saved = nbformat.read(path, as_version=4)
        notebook.metadata["language_info"] = saved.metadata.language_info
        for cell, saved_cell in zip(cells, saved.cells, strict=True):
            cell.outputs = saved_cell.outputs
        return
    run(notebook, **options)  # raises if a cell does, so a failure is never stored
    store.mkdir(parents=True, exist_ok=True)
    partly = path.with_suffix(f".{os.getpid()}")
    nbformat.write(nbformat.from_dict({**notebook, "cells": cells}), partly)
    partly.replace(path)


def configure(app: Sphinx) -> None:
    store = Path(app.confdir, "_build", "outputs")
    utils.executenb = partial(execute, store, app.config.package_digest)
    # myst-nb's working folder would otherwise land inside the published site.
    folder = str(app.doctreedir.parent / "executed")
    app.env.mystnb_config = app.env.mystnb_config.copy(output_folder=folder)  # type: ignore[attr-defined]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("builder-inited", configure, priority=900)
    return PARALLEL_SAFE
