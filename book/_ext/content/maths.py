"""Typeset maths as MathML at build time, and report bad TeX."""

import re

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.environment import BuildEnvironment
from sphinx.locale import _
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

logger = logging.getLogger(__name__)
_converter = LatexToMathML(fancy_error=False)

LONG_INLINE_TEX = 28
#: Words in a formula, which are the only part of it that an edition translates.
WORDS = re.compile(r"(?<=\\text\{)[a-z][a-z ]+(?=\})")


def is_long(node: nodes.math) -> bool:
    """Browsers do not break inline MathML, so a long one needs a box to scroll in."""
    return len(node.astext()) > LONG_INLINE_TEX


def typeset(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Store each formula's translated TeX, and its MathML, on its node."""
    for node in (*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)):
        node["classes"].append("no-search")
        node["translatable"] = False
        node["tex"] = tex = WORDS.sub(lambda match: str(_(match[0])), node.astext())
        try:
            mathml = _converter.convert_with_local_state(
                tex, displaystyle=isinstance(node, nodes.math_block)
            )
            node["mathml"] = re.sub("<mo(?=>[′″])", '<mo class="prime"', mathml)
        except LatexError as error:
            node["mathml"] = ""
            page = (env.docname, node.line)
            logger.error("bad TeX in %r: %s", node.astext(), error, location=page)


def visit_inline(self: HTML5Translator, node: nodes.math) -> None:
    long = " long" if is_long(node) else ""
    self.body.append(f'<span class="tex{long}">{node["mathml"]}</span>')
    raise nodes.SkipNode


def visit_block(self: HTML5Translator, node: nodes.math_block) -> None:
    self.body.append(self.starttag(node, "div", CLASS="equation"))
    self.body.append(f'<div class="tex">{node["mathml"]}</div>')
    if number := node.get("prml_number"):
        self.body.append(f'<a class="number" href="#{node["ids"][0]}">({number})</a>')
    self.body.append("</div>\n")
    raise nodes.SkipNode
