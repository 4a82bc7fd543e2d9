"""Decide which pages to read and write again, so that no build is stale or forgets.

Sphinx reads a page again when its source or its catalogue changes. It forgets a
warning once the page is read, and never sees a link that an edit elsewhere broke. So
we note when each page was read as of the last build that ended cleanly, and trust
nothing newer.
"""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

import prmlbook
from _ext import editions, patches
from _ext.cells.store import digest


def take_digests(app: Sphinx, config: Config) -> None:
    """Have an edit of the code read every page, and one of the styles write them."""
    config.machinery_digest = digest(
        Path(prmlbook.__file__).parent,
        Path(__file__).parent,
        app.confdir / "pyproject.toml",
        app.confdir / "requirements.txt",
        editions.catalogue_folder(app.srcdir, config.language) / "sphinx.po",
    )
    assets = (*config.html_static_path, *config.templates_path)
    config.static_digest = digest(*map(Path, assets)) + str(
        editions.languages(app.srcdir)
    )


def _record(app: Sphinx, stage: str) -> Path:
    return Path(app.doctreedir, f"clean-{stage}.json")


def _read_times(record: Path) -> Any:
    return json.loads(record.read_bytes()) if record.exists() else {}


def pages_to_read(app: Sphinx, env: BuildEnvironment, *changes: Any) -> list[str]:
    """Return the pages that were read by a build that then failed."""
    clean = _read_times(_record(app, "read"))
    return [page for page, time in env.all_docs.items() if clean.get(page) != time]


def pages_to_write(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """Return every page, unless nothing was read since this builder last succeeded."""
    record = _record(app, app.builder.name)
    unchanged = _read_times(record) == env.all_docs
    record.unlink(missing_ok=True)
    return set() if unchanged else env.found_docs


def record_success(app: Sphinx, error: Exception | None) -> None:
    if not error and not patches.warning_count(app):
        for stage in ("read", app.builder.name):
            _record(app, stage).write_text(json.dumps(app.env.all_docs))
