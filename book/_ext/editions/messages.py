"""The messages that a translator sees, and the check that each one took effect."""

from pathlib import Path

from babel.messages.extract import extract_from_dir
from docutils import nodes
from sphinx import addnodes
from sphinx.builders.gettext import MessageCatalogBuilder, MsgOrigin
from sphinx.environment import BuildEnvironment
from sphinx.locale import get_translator
from sphinx.util import logging
from sphinx.util.nodes import extract_messages

from _ext.content.maths import WORDS

logger = logging.getLogger(__name__)


def _is_docstring(node: nodes.Element | None) -> bool:
    """Tell whether a node is from the package's source, which stays in English."""
    return node is not None and (
        isinstance(node, addnodes.desc)
        or "docstring of" in (node.source or "")
        or _is_docstring(node.parent)
    )


class MessagesBuilder(MessageCatalogBuilder):
    """The gettext builder, reusing the English build's pages instead of rereading."""

    name = "messages"
    versioning_method = "none"

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        origin = MsgOrigin(docname, 0)
        for tree in (*self.env.tocs[docname].findall(addnodes.toctree), doctree):
            for node, message in extract_messages(tree):
                if not _is_docstring(node):
                    self.catalogs[docname].add(message, origin)
        for node in (*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)):
            for words in WORDS.findall(node.astext()):
                self.catalogs["sphinx"].add(words, origin)

    def finish(self) -> None:
        for file, line, message, *_rest in extract_from_dir(Path(__file__).parents[1]):
            self.catalogs["sphinx"].add(str(message), MsgOrigin(file, line))
        super().finish()


def report_unused_translations(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Sphinx drops, in silence, what in a translation is not its first paragraph."""
    catalogue = get_translator(env.docname)
    for node, message in extract_messages(doctree):
        translation = catalogue.gettext(message)
        dropped = node.get("translated") is False or "\n\n" in translation.strip()
        if translation != message and dropped and isinstance(node, nodes.TextElement):
            logger.error(
                "this translation must be one paragraph, and must not start like a "
                "list or a heading: %r",
                translation,
                location=node,
            )
