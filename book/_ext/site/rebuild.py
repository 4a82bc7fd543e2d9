"""Decide which pages to read again and which to write again.

Sphinx goes by dates, forgets a warning once a page is read, and does not notice a link
that an edit of another page broke. So we keep two records of hashes: what each page was
read from, and what it was written from. A page leaves a record when work on it starts,
and returns only if the build ends with no warning.
"""

import hashlib
import json
import shutil
import uuid
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

import prmlbook
from _ext import compat, editions
from _ext.cells import pages
from _ext.cells.store import digest, fingerprint
from _ext.site import notebooks

EXTENSION = Path(__file__).parents[1]

#: Returns what all pages take from the others, such as the titles for the sidebar.
Shared = Callable[[BuildEnvironment], object]
#: Returns what one page copies from others, such as the errata for their list.
Copied = Callable[[BuildEnvironment, str], object]


def take_digests(app: Sphinx, config: Config) -> None:
    """After an edit of Python, read every page. After one of a style, write them."""
    files = sorted(path for path in EXTENSION.rglob("*.*") if path.suffix != ".pyc")
    # The English glossary shows the names of every edition.
    config.machinery_digest = str(editions.languages(app.srcdir)) + digest(
        Path(prmlbook.__file__).parent,
        *(path for path in files if path.suffix == ".py"),
        app.confdir / "pyproject.toml",
        app.confdir / "requirements.txt",
        editions.catalogue_folder(app.srcdir, config.language) / "sphinx.po",
    )
    config.static_digest = digest(*(path for path in files if path.suffix != ".py"))


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


class _Record:
    """A hash for each page, as of the last build in which the page had no warning."""

    def __init__(self, app: Sphinx, name: str) -> None:
        self.path = Path(app.doctreedir, f"record-{name}.json")
        exists = self.path.exists()
        self.hashes: dict[str, str] = (
            json.loads(self.path.read_bytes()) if exists else {}
        )

    def differing(self, hashes: dict[str, str]) -> list[str]:
        return [page for page, new in hashes.items() if self.hashes.get(page) != new]

    def save(self, hashes: dict[str, str]) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        partial = self.path.with_suffix(".partial")
        partial.write_text(json.dumps(hashes))
        partial.replace(self.path)

    def forget(self, names: Sequence[str]) -> None:
        self.save(self.hashes | dict.fromkeys(names, ""))


def _sources(app: Sphinx, hash_of: Callable[[Path], str]) -> dict[str, str]:
    """Return a hash of the files that each page is read from."""
    env = app.env
    catalogues = editions.catalogue_folder(app.srcdir, app.config.language)
    hashes = {}
    for page in env.found_docs:
        source = Path(env.doc2path(page))
        included = compat.included_files(env, page)
        files = [source, pages.store(app).path(source), catalogues / f"{page}.po"]
        files += sorted(path for path in included if path.suffix != ".mo")
        hashes[page] = _hash([hash_of(path) for path in files])
    return hashes


def stamp(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Tell this reading of a page from every other, whichever builder asked for it."""
    env.metadata[env.docname]["reading"] = uuid.uuid4().hex


def outline(env: BuildEnvironment) -> object:
    """Return the titles, the toctrees, and the targets of Sphinx's own links."""
    return compat.link_targets(env), [
        (
            page,
            compat.title(env, page).pformat(),
            [(tree["caption"], tree["entries"]) for tree in compat.toctrees(env, page)],
        )
        for page in sorted(env.found_docs)
    ]


class Tracker:
    """The handlers that keep the records during one build."""

    def __init__(self, shared: Sequence[Shared], copied: Sequence[Copied]) -> None:
        self._shared, self._copied = shared, copied
        self._pending: dict[str, dict[str, str]] = {}
        # A file is hashed once, so that an edit during this build counts in the next.
        self._hash_of = cache(fingerprint)

    def pages_to_read(self, app: Sphinx, *changes: Any) -> list[str]:
        return _Record(app, "read").differing(_sources(app, self._hash_of))

    def start_reading(self, app: Sphinx, env: Any, names: list[str]) -> None:
        _Record(app, "read").forget(names)

    def pages_to_write(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        # Only now, after the reading, are the files that each page includes known.
        self._pending["read"] = _sources(app, self._hash_of)
        shared = _hash([part(env) for part in self._shared])
        hashes = {}
        for page in env.found_docs:
            copied = [part(env, page) for part in self._copied]
            hashes[page] = _hash([env.metadata[page]["reading"], shared, copied])
        self._pending[app.builder.name] = hashes
        record = _Record(app, app.builder.name)
        if app.builder.format == "html":
            _delete_pages(app, record.hashes.keys() - hashes.keys())
        record.forget(stale := record.differing(hashes))
        return stale

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if not error and not compat.warning_count(app):
            for name, hashes in self._pending.items():
                _Record(app, name).save(hashes)


def _delete_pages(app: Sphinx, removed: set[str]) -> None:
    """Delete all that was written for pages that are no longer in the book."""
    for page in removed:
        (app.outdir / f"{page}.html").unlink(missing_ok=True)
        for folder in ("previews", "questions"):
            shutil.rmtree(app.outdir / f"{page}.{folder}", ignore_errors=True)
        notebooks.delete(app, page)


def delete_removed_editions(app: Sphinx) -> None:
    """Another edition is a folder of the English site, with Sphinx's build file."""
    for found in Path(app.outdir).glob("*/.buildinfo"):
        if found.parent.name not in editions.languages(app.srcdir):
            shutil.rmtree(found.parent)
