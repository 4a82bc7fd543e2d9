"""Decide which pages run again, so that a build is never stale and never forgets.

A page runs when its own source changed, when any of the package or these extensions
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


def code_digest(root: Path) -> str:
    """Return a hash of the package, the extensions and the pinned versions."""
    digest = hashlib.sha256((root / "requirements.txt").read_bytes())
    for folder in (Path(prmlbook.__file__).parent, Path(__file__).parent):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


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
    app.add_config_value("code_digest", code_digest(app.confdir), "env")
    failures = Failures()
    app.connect("env-get-outdated", failures.outdated)
    app.connect("env-before-read-docs", failures.start)
    app.connect("env-updated", failures.stop)
    sphinx.builders.make_chunks = one_page_each  # type: ignore[attr-defined, assignment]
    return PARALLEL_SAFE
