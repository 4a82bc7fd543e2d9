"""The editions: links between them, and the messages that a translator sees."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.extract import extract_from_dir
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.gettext import MessageCatalogBuilder, MsgOrigin
from sphinx.config import Config
from sphinx.locale import _
from sphinx.util.typing import ExtensionMetadata

from _ext._shared import PARALLEL_SAFE
from _ext.mathml import LONG_INLINE_TEX, WORDS

#: Each language's own name, and its folder in the site.
EDITIONS = {"en": ("English", ""), "ko": ("한국어", "ko/")}


class MessagesBuilder(MessageCatalogBuilder):
    """The gettext builder, reusing the English build's pages instead of rereading."""

    name = "messages"
    versioning_method = "none"

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        for node in doctree.findall(nodes.Element):
            node.uid = ""  # type: ignore[attr-defined]  # or gettext passes it over
            if isinstance(node, nodes.math | nodes.math_block):
                for words in WORDS.findall(node.astext()):
                    self.catalogs["sphinx"].add(words, MsgOrigin(docname, 0))
        super().write_doc(docname, doctree)

    def _extract_from_template(self) -> None:
        super()._extract_from_template()  # type: ignore[no-untyped-call, unused-ignore]
        for _file, line, message, *_rest in extract_from_dir(Path(__file__).parent):
            self.catalogs["sphinx"].add(str(message), MsgOrigin(__name__, line))


def _paragraphs_of_docstrings(doctree: nodes.document) -> Iterator[nodes.Element]:
    for node in doctree.findall(nodes.TextElement):
        if "docstring of" in (node.source or ""):
            yield node
    for description in doctree.findall(addnodes.desc):
        yield from description.findall(nodes.TextElement)


def keep_docstrings_english(app: Sphinx, doctree: nodes.document) -> None:
    for node in _paragraphs_of_docstrings(doctree):
        node["translatable"] = False


def join_particles(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Keep a Korean particle on the line of the short formula that it follows."""
    for formula in list(doctree.findall(nodes.math)):
        after: Any = formula.next_node(descend=False, siblings=True)
        particle = isinstance(after, nodes.Text) and re.match("[가-힣]+", after)
        if particle and len(formula.astext()) <= LONG_INLINE_TEX:
            parts = formula.deepcopy(), nodes.Text(particle[0])
            formula.parent.replace(after, nodes.Text(after.astext()[particle.end() :]))
            formula.replace_self(nodes.inline("", "", *parts, classes=["joined"]))


def set_title(app: Sphinx, config: Config) -> None:
    config.html_title = str(_("PRML Chapter 1, worked"))


def link_editions(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Use relative links, which work from a file and under any sub-path."""
    up = "../" * (EDITIONS[app.config.language][1] + page).count("/")
    context["editions"] = [
        {"language": language, "name": name, "href": f"{up}{folder}{page}.html"}
        for language, (name, folder) in EDITIONS.items()
    ]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_builder(MessagesBuilder)
    app.connect("config-inited", set_title)
    app.connect("doctree-read", keep_docstrings_english)
    app.connect("doctree-resolved", join_particles)
    app.connect("html-page-context", link_editions)
    return PARALLEL_SAFE
