"""Talk to each page's kernel over private socket files.

With the default TCP ports, kernels that start together can pick the same port, and
each one prints a warning that it is not encrypted.
"""

import tempfile
from typing import Any

import nbclient
from jupyter_cache.executors import utils
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from traitlets.config import Config

from _ext._shared import PARALLEL_SAFE


def execute(notebook: Any, **options: Any) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        config = Config({"KernelManager": {"transport": "ipc", "ip": f"{folder}/k"}})
        return nbclient.execute(notebook, config=config, startup_timeout=300, **options)


def setup(app: Sphinx) -> ExtensionMetadata:
    utils.executenb = execute  # type: ignore[attr-defined, assignment]
    return PARALLEL_SAFE
