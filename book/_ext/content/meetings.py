"""A study group's meeting: what it discusses, and what it shows of other pages."""

from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.environment import BuildEnvironment
from sphinx.locale import _
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from _ext.content.boxes import fold, folded
from _ext.content.figures import picture
from _ext.links import numbering

logger = logging.getLogger(__name__)


class borrowed(nodes.General, nodes.Element):
    """Stands in for a part of another page until every page has been read."""


class Discussion(SphinxDirective):
    """A question in one paragraph. The rest is notes for the leader."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        question, *notes = self.parse_content_to_nodes()
        if not notes:
            raise self.error("follow the question with notes for the leader")
        box = folded(_("For the leader"), "leader", *notes)
        box["site_only"] = True
        return [nodes.container("", question, box, classes=["discussion"])]


class Borrow(SphinxDirective):
    """Shows the figures, quick questions and exercises whose anchors it lists."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        top = next(self.state.document.findall(nodes.section))
        top.update_basic_atts({"classes": ["meeting"]})
        found: list[nodes.Node] = [borrowed(anchor=name) for name in self.content]
        for node in found:
            self.set_source_info(node)
        return found


def _as_statement(env: BuildEnvironment, exercise: nodes.Element) -> None:
    """Leave of an exercise what it asks, and point to the rest."""
    for node in list(exercise.findall(nodes.Element)):
        hidden = isinstance(node, fold) and "answer" not in node["classes"]
        if hidden or "cell_index" in node:
            node.parent.remove(node)
    found = numbering.entries(env, "exercise")
    (entry,) = (e for e in found if e.number == exercise["exercise"])
    link = numbering.link(entry, nodes.Text(str(_("Hint and solution"))))
    exercise += nodes.paragraph("", "", link, classes=["to-solution"], site_only=True)
    exercise["classes"].append("statement")


def _adopt(env: BuildEnvironment, part: nodes.Element) -> None:
    """Make a copy at home on this page. The anchors stay the original's alone."""
    if "exercise" in part:
        _as_statement(env, part)
    part["classes"].append("no-search")
    for node in part.findall(nodes.Element):
        named = node is part or isinstance(node, nodes.math_block | nodes.figure)
        node["ids"] = [f"shown-{anchor}" for anchor in node["ids"] if named]
        node.attributes.pop("after_cell", None)  # the cell is in another notebook
        if isinstance(node, picture) or "quick-answer" in node["classes"]:
            node["site_only"] = True
        if isinstance(node, pending_xref):
            node["refdoc"] = env.docname


def fill_borrowed(env: BuildEnvironment, doctree: nodes.document) -> None:
    places = list(doctree.findall(borrowed))
    homes = {e.anchor: e.page for e in numbering.entries(env, "part")} if places else {}
    trees: dict[str, Any] = {}
    for place in places:
        if not (page := homes.get(anchor := place["anchor"])):
            message = f"there is no figure, question or exercise named {anchor!r}"
            logger.warning(message, location=place, type="prml", subtype="reference")
            place.parent.remove(place)
            continue
        trees[page] = trees.get(page) or env.get_doctree(page)
        parts = trees[page].findall(nodes.Element)
        part = next(node for node in parts if anchor in node["ids"]).deepcopy()
        _adopt(env, part)
        if isinstance(part, nodes.figure):  # a notebook would have only the captions
            place.parent["site_only"] = True
        place.replace_self(part)
