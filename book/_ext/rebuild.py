"""Decide which pages are read again, so that a build is never stale and never forgets.

A page is read when its own source changed, when the package or these extensions
changed, or when it gave a warning the last time that it was read.
"""

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import sphinx.builders
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

import prmlbook
from _ext._shared import PARALLEL_SAFE


def digest(folder: Path, *files: Path) -> str:
    """Return a hash of everything in a folder, and of any further files."""
    state = hashlib.sha256()
    for path in (*sorted(folder.rglob("*")), *files):
        if path.is_file() and "__pycache__" not in path.parts:
            state.update(path.name.encode() + path.read_bytes())
    return state.hexdigest()


class Failures(logging.Handler):
    """Notes on the environment which pages gave a warning while being read."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.locations: list[str] = []
        self.pages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.locations.append(f"{getattr(record, 'location', '')} {record.msg}")

    def outdated(self, app: Sphinx, env: BuildEnvironment, *changes: Any) -> set[str]:
        failed: set[str] = env.domaindata["prml"].get("failed", set())
        return failed & env.found_docs

    def start(self, app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
        self.pages = pages
        logging.getLogger("sphinx").addHandler(self)

    def stop(self, app: Sphinx, env: BuildEnvironment) -> None:
        logging.getLogger("sphinx").removeHandler(self)
        failed: set[str] = set()
        for location in self.locations:
            named = {p for p in self.pages if f"{Path(p)}.md" in location}
            failed.update(named or self.pages)
        env.domaindata["prml"]["failed"] = failed


def one_page_each(pages: Sequence[str], processes: int) -> list[list[str]]:
    """Replace Sphinx's batches of ten, which idle a core and report only at the end."""
    return [[page] for page in pages]


def setup(app: Sphinx) -> ExtensionMetadata:
    package = digest(Path(prmlbook.__file__).parent, app.confdir / "requirements.txt")
    app.add_config_value("package_digest", package, "env")
    app.add_config_value("extensions_digest", digest(Path(__file__).parent), "env")
    failures = Failures()
    app.connect("env-get-outdated", failures.outdated)
    app.connect("env-before-read-docs", failures.start)
    app.connect("env-updated", failures.stop)
    sphinx.builders.make_chunks = one_page_each  # type: ignore[attr-defined, assignment]
    return PARALLEL_SAFE
