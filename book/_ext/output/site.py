"""The HTML builder."""

from collections.abc import Set

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.locale import _
from sphinx.util import logging

from _ext.output import notebooks, package
from prmlbook import plots
from prmlbook.notebook import embed

logger = logging.getLogger(__name__)


def set_title(app: Sphinx, config: Config) -> None:
    config.html_title = str(_("PRML Chapter 1, worked"))


class SiteBuilder(StandaloneHTMLBuilder):
    """Adds what the package brings, and names a page that cannot be written."""

    def init(self) -> None:
        super().init()
        self.add_css_file("figure.css")
        self.add_js_file("explore.js", defer="defer")

    def copy_assets(self) -> None:
        super().copy_assets()
        files = {
            "figure.css": embed.stylesheet(),
            "explore.js": embed.script(),
            "favicon.svg": self.templates.render("favicon.svg", {"plots": plots}),
        }
        for name, text in files.items():
            (self.outdir / "_static" / name).write_text(text, encoding="utf-8")

    def write_documents(self, docnames: Set[str]) -> None:
        for page in sorted(docnames):
            try:
                super().write_documents({page})
            except Exception:
                logger.error("this page could not be written", location=(page, None))
                raise
        self._write_package()

    def _write_package(self) -> None:
        """Pack the notebooks, numbered in reading order."""
        found = {}
        for number, page in enumerate(self.env.collect_relations()):
            for stem in (page, page + notebooks.SOLUTIONS):
                name = notebooks.saved_name(self.config.language, stem)
                if (path := self.outdir / f"{stem}.ipynb").exists():
                    found[f"{number:02}-{name}"] = path
        package.write(self.outdir, found)
