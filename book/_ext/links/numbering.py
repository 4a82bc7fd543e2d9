"""PRML's numbers, of any chapter: record where each is defined."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.builders import Builder
from sphinx.domains import Domain, ObjType
from sphinx.environment import BuildEnvironment
from sphinx.locale import _
from sphinx.util import logging
from sphinx.util.nodes import make_refnode

from _ext.editions import N_

logger = logging.getLogger(__name__)

TITLES = {
    "section": N_("Section {number}"),
    "eq": N_("Equation {number}"),
    "fig": N_("Figure {number}"),
    "table": N_("Table {number}"),
    "exercise": N_("Exercise {number}"),
}
NUMBER = r"[1-9]\d?(?:\.\d+){1,2}"


class Entry(NamedTuple):
    """Something numbered or gathered, with a copy of what stands for it in a list."""

    kind: str
    number: str
    page: str
    anchor: str
    content: nodes.Element


def chapter_of(number: str) -> str:
    return number.partition(".")[0]


def number_of(anchor: str) -> str | None:
    """Return "1.17" for "fig-1-17", and None for a name of the book's own."""
    kind, _dash, number = anchor.replace("-", ".").partition(".")
    return number if kind in TITLES and re.fullmatch(NUMBER, number) else None


def title_of(kind: str, number: str) -> str:
    """Return "Figure 1.17" for "fig" and "1.17", in the language of the build."""
    return _(TITLES[kind]).format(number=number)


class PrmlDomain(Domain):
    """Holds the entries of every page, links to them, and offers them to the search."""

    name = "prml"
    label = "PRML"
    object_types: ClassVar = {kind: ObjType("") for kind in TITLES}
    initial_data: ClassVar = {"pages": {}}

    def clear_doc(self, docname: str) -> None:
        self.data["pages"].pop(docname, None)

    def check_consistency(self) -> None:
        for kind in TITLES:
            seen: dict[str, Entry] = {}
            for entry in entries(self.env, kind):
                first = seen.setdefault(entry.number, entry)
                if first is not entry:
                    message = f"{kind} {entry.number} is also defined in {first.page}"
                    logger.error(message, location=entry.page)

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        for kind in TITLES:
            for entry in entries(self.env, kind):
                name = title_of(kind, entry.number)
                yield name, name, kind, entry.page, entry.anchor, 0

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: addnodes.pending_xref,
        contnode: nodes.Element,
    ) -> nodes.reference:
        reference = make_refnode(builder, env.docname, node["page"], target, contnode)
        reference["classes"].append("mention")
        return reference

    def resolve_any_xref(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []


def link(entry: Entry, text: nodes.Node) -> addnodes.pending_xref:
    """Return a link from the page being written to an entry."""
    target = {"reftype": entry.kind, "reftarget": entry.anchor, "page": entry.page}
    return addnodes.pending_xref("", text, refdomain="prml", **target)


def entries(env: BuildEnvironment, kind: str) -> list[Entry]:
    """Return the entries of one kind, in order of number."""
    pages = env.domaindata["prml"]["pages"].values()
    found = (entry for page in pages for entry in page if entry.kind == kind)
    return sorted(found, key=lambda e: [int(n) for n in re.findall(r"\d+", e.number)])


def _note(
    env: BuildEnvironment, kind: str, number: str, anchor: str, node: Any
) -> None:
    content = node.deepcopy()
    for copy in content.findall():
        copy.document = None  # or the whole page would be pickled along with it
        if isinstance(copy, nodes.Element):
            copy["ids"] = []
    page = env.domaindata["prml"]["pages"].setdefault(env.docname, [])
    page.append(Entry(kind, number, env.docname, anchor, content))


def record(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Record the page's sections, exercises, equations, figures, tables and errata."""
    for section in doctree.findall(nodes.section):
        title, anchor = section[0], section["ids"][0]
        if match := re.match(rf"({NUMBER}) ", title.astext()):
            _note(env, "section", match[1], anchor, title)
        if "exercise" in section:
            words = title.deepcopy().children
            line = nodes.inline("", "", *words, needs=section["needs"])
            line["stars"] = section["stars"]
            forms = (n for n in section.findall(nodes.Element) if n.tagname == "form")
            line["parts"] = [form["key"] for form in forms]
            _note(env, "exercise", section["exercise"], anchor, line)
    for block in doctree.findall(nodes.math_block):
        if label := block.get("label"):
            block["ids"].insert(0, label)
            if number := number_of(label):
                block["prml_number"] = number
                _note(env, "eq", number, label, block)
    for figure in doctree.findall(nodes.figure):
        for anchor in figure["ids"]:
            if number := number_of(anchor):
                caption = figure.next_node(nodes.caption)
                _note(env, anchor.partition("-")[0], number, anchor, caption)
    for box in doctree.findall(nodes.admonition):
        if box.get("kind") == "erratum":
            _note(env, "erratum", "", box["ids"][0], box)
    for part in doctree.findall(nodes.Element):  # what a meeting may borrow
        if isinstance(part, nodes.figure) or "exercise" in part or "key" in part:
            for anchor in part["ids"]:
                _note(env, "part", "", anchor, nodes.inline())
