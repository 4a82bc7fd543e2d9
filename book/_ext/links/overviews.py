"""The ``gather`` directive, which lists entries from the whole book on one page."""

from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from _ext._shared import PARALLEL_SAFE
from _ext.numbering import Entry, entries, link, note


class gathered(nodes.General, nodes.Element):
    """Stands in for a list until every page has been read."""


def _errata(env: BuildEnvironment, argument: str) -> list[nodes.Node]:
    order = {page: index for index, page in enumerate(env.collect_relations())}
    boxes: list[nodes.Node] = []
    for entry in sorted(entries(env, "erratum"), key=lambda e: order.get(e.page, 0)):
        box = entry.content.deepcopy()
        page = nodes.Text(env.titles[entry.page].astext())
        box += nodes.paragraph("", "→ ", link(env, entry, page))
        boxes.append(box)
    return boxes


def _equations(env: BuildEnvironment, argument: str) -> list[nodes.Node]:
    """Group the numbers by page: typesetting them all would make a very slow index."""
    by_page: dict[str, list[Entry]] = {}
    for entry in entries(env, "eq"):
        by_page.setdefault(entry.page, []).append(entry)
    listing = nodes.bullet_list(classes=["gathered"])
    for page, found in by_page.items():
        title = nodes.strong("", env.titles[page].astext(), verbatim=True)
        numbers = nodes.paragraph()
        for entry in found:
            numbers += link(env, entry, nodes.Text(f"({entry.number})"))
            numbers += nodes.Text(" ")
        listing += nodes.list_item("", nodes.paragraph("", "", title), numbers)
    return [listing]


def _captions(env: BuildEnvironment, kind: str) -> list[nodes.Node]:
    listing = nodes.bullet_list(classes=["gathered"])
    for entry in entries(env, kind):
        heading, *rest = entry.content.deepcopy().children
        line = nodes.paragraph("", "", link(env, entry, heading), *rest)
        listing += nodes.list_item("", line)
    return [listing]


#: What each first argument of the directive lists. Other extensions may add to it.
LISTS: dict[str, Callable[[BuildEnvironment, str], list[nodes.Node]]] = {
    "errata": _errata,
    "equations": _equations,
    "figures": lambda env, argument: _captions(env, "fig"),
    "tables": lambda env, argument: _captions(env, "table"),
}


class Gather(SphinxDirective):
    """``gather errata``, ``gather figures`` and so on."""

    required_arguments = 1
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        kind, argument = [*self.arguments, ""][:2]
        if kind not in LISTS:
            raise self.error(f"cannot gather {kind!r}: choose from {', '.join(LISTS)}")
        return [gathered(kind=kind, argument=argument)]


class FillLists(SphinxPostTransform):
    default_priority = 3  # before references and citations are resolved

    def run(self, **kwargs: Any) -> None:
        for node in list(self.document.findall(gathered)):
            content = nodes.container(
                "", *LISTS[node["kind"]](self.env, node["argument"])
            )
            for citation in content.findall(pending_xref):
                citation["refdoc"] = self.env.docname  # links start from this page now
            node.replace_self(content)


def collect_errata(app: Sphinx, doctree: nodes.document) -> None:
    for box in doctree.findall(nodes.admonition):
        if box.get("kind") == "erratum":
            note(app.env, "erratum", "", box["ids"][0], box)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("gather", Gather)
    app.add_post_transform(FillLists)
    app.connect("doctree-read", collect_errata, priority=300)
    return PARALLEL_SAFE
