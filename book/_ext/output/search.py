"""The search index: the text of every passage, which ``_static/search/`` looks through.

A *place* is what a result names: a section, an exercise, a term or an API entry.
"""

import json
import re
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from _ext.content import glossary
from _ext.content.boxes import fold
from _ext.links import terms
from _ext.links.numbering import NUMBER, TITLES, entries, title_of
from _ext.links.passages import anchor_of, passages

#: Stands in a text for the next of its formulas, which are shown but not searched.
FORMULA = "\ufffc"
#: Pages about the book, or its software, whose results follow those of its subject.
_ASIDE = re.compile(r"api\b|about/|.*/(study-group|meeting)")


def _text(node: nodes.Node, formulas: list[str]) -> str:
    if isinstance(node, nodes.math):
        formulas.append(node["mathml"])
        return FORMULA
    if not isinstance(node, nodes.Element):
        return node.astext()
    if "no-search" in node["classes"] or isinstance(node, nodes.raw):
        return ""
    if isinstance(node, addnodes.desc_parameterlist):
        return node.astext()
    between = "" if isinstance(node, nodes.TextElement) else " · "
    return between.join(filter(None, (_text(part, formulas) for part in node.children)))


def _is_place(node: nodes.Element) -> bool:
    if isinstance(node, addnodes.desc):  # one without a name is part of its class
        signature: Any = node.children[0]
        return "fullname" in signature
    return isinstance(node, nodes.section) or "term" in node


class Index:
    """Gathers the pages as they are written."""

    def __init__(self, env: BuildEnvironment) -> None:
        self.env = env
        self.places: dict[str, list[dict[str, Any]]] = {}
        self.formulas: dict[str, int] = {}

    def add(self, page: str, doctree: nodes.document) -> None:
        found: dict[int, dict[str, Any]] = {}
        for passage in passages(doctree):
            # What has no address is a copy, such as an erratum in the list of errata.
            if not anchor_of(passage):
                continue
            owner, folds = passage, set()
            while not _is_place(owner) and owner.parent:
                folds |= set(owner["classes"] if isinstance(owner, fold) else ())
                owner = owner.parent
            if id(owner) not in found:
                found[id(owner)] = self._place(owner, passage)
            if passage is not owner.children[0] or "api" in found[id(owner)]:
                found[id(owner)]["passages"].append(self._passage(passage, folds))
        self.places[page] = list(found.values())

    def _words(self, node: nodes.Node) -> dict[str, Any]:
        formulas: list[str] = []
        words: dict[str, Any] = {"text": " ".join(_text(node, formulas).split())}
        if formulas:
            known = self.formulas
            words["formulas"] = [known.setdefault(f, len(known)) for f in formulas]
        return words

    def _place(self, owner: nodes.Element, first: nodes.Element) -> dict[str, Any]:
        heading: Any = owner.children[0]
        place: dict[str, Any] = {"anchor": anchor_of(first), "passages": []}
        if isinstance(owner, addnodes.desc):
            name = place["anchor"].removeprefix("prmlbook.")
            return place | {"title": {"text": name}, "api": True}
        place["title"] = self._words(heading)
        if self.env.config.language != "en" and heading.rawsource:
            place["english"] = heading.rawsource
        return place

    def _passage(self, node: nodes.Element, folds: set[str]) -> dict[str, Any]:
        words = self._words(node.children[1] if "term" in node else node)
        passage = {"anchor": anchor_of(node), **words}
        if isinstance(node, nodes.FixedTextElement):
            passage["code"] = True
        if folds:
            passage["fold"] = "solution" if "solution" in folds else "other"
        return passage

    def _page(self, page: str) -> dict[str, Any]:
        numbered = re.match(rf"({NUMBER}|\d+) ", self.env.titles[page].astext())
        rank = "aside" if _ASIDE.match(page) else "section" if numbered else "other"
        return {"rank": rank, "places": self.places[page]}

    def script(self) -> str:
        """Return a script, since a page opened from a file cannot fetch data."""
        order = dict.fromkeys([*self.env.collect_relations(), *sorted(self.places)])
        explained = terms.places(self.env)
        language = self.env.config.language
        index = {
            "pages": {
                page: self._page(page) for page in order if self.places.get(page)
            },
            "formulas": list(self.formulas),
            "numbered": [
                [kind, e.number, title_of(kind, e.number), e.page, e.anchor]
                for kind in TITLES
                for e in entries(self.env, kind)
            ],
            "terms": [
                {
                    "names": term.all_names(),
                    # An everyday word would find its other senses too.
                    "sought": [
                        name
                        for name in term.all_names()
                        if name not in term.everyday
                        or name == term.own_names(language)[0]
                    ],
                    "entry": term.anchor,
                    "explained": explained.get(term.anchor),
                }
                for term in glossary.terms(self.env)
            ],
        }
        data = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
        return f"globalThis.searchIndex = {data};\n"
