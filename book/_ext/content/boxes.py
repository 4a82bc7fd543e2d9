"""Boxes in the text: slips, errata, and parts that fold away."""

from typing import Any, ClassVar

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from _ext import patches
from _ext.editions import N_
from _ext.trees import tag

KINDS = {"slip": N_("Common slip"), "erratum": N_("Erratum")}


class fold(nodes.General, nodes.Element):
    """A ``<details>`` element: it opens by keyboard and without JavaScript."""


class summary(nodes.Part, nodes.TextElement):
    """The visible line of a fold."""


def folded(title: str, kind: str, *children: nodes.Node) -> fold:
    """Return a fold whose title is one of the book's fixed words."""
    return fold("", summary("", str(title)), *children, classes=[kind])


class _Titled(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def fill(self, box: nodes.Element, title: type[nodes.TextElement]) -> Any:
        self.assert_has_content()
        text, messages = self.parse_inline(self.arguments[0], lineno=self.lineno)
        heading = title(self.arguments[0], "", *text)
        self.set_source_info(heading)
        self.set_source_info(box)
        box += [heading, *messages, *self.parse_content_to_nodes()]
        return [box]


class Note(_Titled):
    """``slip`` and ``erratum``. The errata page gathers the second kind.

    A note without an ``anchor`` is numbered by its place among those of its page.
    """

    option_spec: ClassVar = {"anchor": nodes.make_id}

    def run(self) -> Any:
        box = nodes.admonition(classes=[self.name], kind=self.name)
        anchor = self.options.get("anchor") or self.env.new_serialno(self.name) + 1
        box["ids"].append(f"{self.name}-{anchor}")
        return self.fill(box, nodes.title)


class Fold(_Titled):
    """Long algebra, closed until the reader opens it."""

    def run(self) -> Any:
        return self.fill(fold(classes=["algebra"]), summary)


def head_boxes(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Say what kind each box is, now that its title is translated."""
    for box in doctree.findall(nodes.admonition):
        if box.get("kind") in KINDS:
            box[0][:0] = [tag(_(KINDS[box["kind"]]), "kind"), nodes.Text(" ")]  # type: ignore[index]


def fold_hidden_code(env: BuildEnvironment, doctree: nodes.document) -> None:
    for cell in list(doctree.findall(nodes.container)):
        if "tag_hide-input" in cell["classes"]:
            patches.cancel_input_hiding(cell)
            code = folded(_("Show the code"), "code", cell.pop(0))
            after = cell.next_node(descend=False, siblings=True)
            if isinstance(after, nodes.figure):  # the picture first, then its code
                cell.parent.remove(cell)
                after.parent.insert(after.parent.index(after) + 1, cell)
            cell.insert(0, code)


def as_element(name: str) -> tuple[Any, Any]:
    """Return the visitors that write a node as the named HTML element."""

    def visit(self: HTML5Translator, node: nodes.Element) -> None:
        self.body.append(self.starttag(node, name, ""))

    def depart(self: HTML5Translator, node: nodes.Element) -> None:
        self.body.append(f"</{name}>\n")

    return visit, depart
