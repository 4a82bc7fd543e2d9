"""The sidebar's tree. It nests more than the toctrees do, but keeps their order."""

import re
from dataclasses import dataclass, field
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from _ext.links.numbering import NUMBER

#: The folders whose part of the sidebar is closed until the reader is in it.
FOLDED = ("api", "about")


@dataclass
class Item:
    """A page, or a part of the book, with the pages under it."""

    title: str
    page: str = ""
    children: list["Item"] = field(default_factory=list)

    @property
    def folded(self) -> bool:
        return any(child.page.split("/")[0] in FOLDED for child in self.children)

    def holds(self, page: str) -> bool:
        return page == self.page or any(child.holds(page) for child in self.children)

    def heads(self, other: "Item") -> bool:
        """1.2 heads 1.2.4, and a folder's index heads the folder."""
        if number := re.match(rf"({NUMBER}) ", self.title):
            return other.title.startswith(f"{number[1]}.")
        folder, _slash, name = self.page.rpartition("/")
        return name == "index" and other.page.startswith(f"{folder}/")


def _items(env: BuildEnvironment, toctree: addnodes.toctree) -> list[Item]:
    items: list[Item] = []
    for title, page in toctree["entries"]:
        item = Item(title or env.titles[page].astext(), page)
        for inner in env.tocs[page].findall(addnodes.toctree):
            item.children += _items(env, inner)
        (items[-1].children if items and items[-1].heads(item) else items).append(item)
    return items


def list_parts(
    app: Sphinx, page: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    context["parts"] = [
        Item(toctree["caption"] or "", children=_items(app.env, toctree))
        for toctree in app.env.tocs[app.config.root_doc].findall(addnodes.toctree)
    ]
