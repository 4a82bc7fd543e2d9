"""The HTML builder."""

import zlib
from collections.abc import Iterator, Set
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.locale import _
from sphinx.util import logging

from _ext.output import notebooks, package, search
from prmlbook import plots
from prmlbook.notebook import embed

logger = logging.getLogger(__name__)

INDEX = "searchindex.js"


def set_title(app: Sphinx, config: Config) -> None:
    config.html_title = str(_("PRML Chapter 1, worked"))


class SiteBuilder(StandaloneHTMLBuilder):
    """Adds the search and what the package brings, and names a page that fails."""

    search = False  # Sphinx's own, which ours replaces

    def init(self) -> None:
        super().init()
        self.add_css_file("site.css")
        self.add_js_file("site.js", defer="defer")

    def add_js_file(self, filename: str, **kwargs: Any) -> None:
        if filename != "sphinx_highlight.js":  # it belongs to Sphinx's search
            super().add_js_file(filename, **kwargs)

    def get_outdated_docs(self) -> Iterator[str]:
        yield from super().get_outdated_docs()
        if not all((self.outdir / name).exists() for name in (INDEX, "search.html")):
            yield self.config.root_doc

    def _sources(self, pattern: str) -> Iterator[str]:
        for path in sorted((self.confdir / "book" / "_static").glob(pattern)):
            yield path.read_text(encoding="utf-8")

    def copy_assets(self) -> None:
        super().copy_assets()
        # One file of each kind loads a tenth faster. No script may stop the next.
        scripts = (embed.script(), *self._sources("*.js"))
        guarded = "try {{\n{}}} catch (error) {{ reportError(error); }}\n".format
        files = {
            "site.css": "\n".join([embed.stylesheet(), *self._sources("*.css")]),
            "site.js": "".join(map(guarded, scripts)),
            "favicon.svg": self.templates.render("favicon.svg", {"plots": plots}),
        }
        for name, text in files.items():
            (self.outdir / "_static" / name).write_text(text, encoding="utf-8")

    def write_documents(self, docnames: Set[str]) -> None:
        """Write every page if any, since the index is made from them all."""
        self._index = search.Index(self.env)
        for page in sorted(self.env.found_docs):
            try:
                super().write_documents({page})
            except Exception:
                logger.error("this page could not be written", location=(page, None))
                raise
        self._write_package()
        self._write_search()

    def write_doc_serialized(self, docname: str, doctree: nodes.document) -> None:
        super().write_doc_serialized(docname, doctree)
        self._index.add(docname, doctree)

    def _write_search(self) -> None:
        script = self._index.script().encode()
        (self.outdir / INDEX).write_bytes(script)
        # A browser must not pair the scripts of one build with the index of another.
        version = zlib.crc32(script + self.config.static_digest.encode())
        self.handle_page("search", {"search_version": version}, "search.html")

    def _write_package(self) -> None:
        """Pack the notebooks, numbered in reading order."""
        found = {}
        for number, page in enumerate(self.env.collect_relations()):
            for stem in (page, page + notebooks.SOLUTIONS):
                name = notebooks.saved_name(self.config.language, stem)
                if (path := self.outdir / f"{stem}.ipynb").exists():
                    found[f"{number:02}-{name}"] = path
        package.write(self.outdir, found)
