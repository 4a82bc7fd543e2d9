"""The ``glue:num`` role, which quotes a value that a cell of the page computed.

Unlike ``glue:text``, it needs no page name to work in translated text, and it sets
minus signs and powers of ten properly.
"""

from fractions import Fraction
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.typing import ExtensionMetadata

from _ext._shared import PARALLEL_SAFE, execution_failed, notebook_client, tag
from prmlbook.notebook._text import typeset

logger = logging.getLogger(__name__)


def formatted(value: str, spec: str) -> str:
    """Apply a format specification to a value that arrives as text."""
    if not spec:
        if "." in value and len(value) > 8:
            raise ValueError(f"{value} needs a format, as in key:.3f")
        return typeset(value)
    number = Fraction(value)
    whole = number.denominator == 1 and spec[-1] in ",d"
    return typeset(format(int(number) if whole else float(number), spec))


class GlueNumber(SphinxRole):
    """``{glue:num}`key``` or ``{glue:num}`key:.3f```."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        # A translation is parsed after the notebook has closed, so keep the values.
        glued: Any = self.env.current_document.setdefault("glued", {})
        if client := notebook_client(self.inliner.document):
            glued.update(client.glue_data)
        key, _, spec = self.text.partition(":")
        try:
            if key not in glued:
                raise ValueError("no cell of this page glues that key")
            return [tag(formatted(glued[key]["data"]["text/plain"], spec), "value")], []
        except ValueError as error:
            if not execution_failed(self.inliner.document):
                logger.error("glue %r: %s", key, error, location=self.get_location())
            return [], []


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("myst_nb")
    app.add_role_to_domain("glue", "num", GlueNumber())
    return PARALLEL_SAFE
