"""PRML's numbers: record where each is defined, and link every mention of one.

"(1.72)", "Figure 1.17", "Table 1.1" and "Section 1.2.6" in running text become links.
A mention of something that the book lacks is an error.
"""

import re
from collections.abc import Iterator, Set
from typing import Any, ClassVar, NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains import Domain, ObjType
from sphinx.environment import BuildEnvironment
from sphinx.locale import _
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.nodes import make_refnode
from sphinx.util.typing import ExtensionMetadata

from _ext._shared import N_, PARALLEL_SAFE

logger = logging.getLogger(__name__)

TITLES = {
    "section": N_("Section {number}"),
    "eq": N_("Equation {number}"),
    "fig": N_("Figure {number}"),
    "table": N_("Table {number}"),
    "exercise": N_("Exercise {number}"),
}
_NUMBER = r"1(?:\.\d+){1,2}"
_NO_LINKS = (
    nodes.title,
    nodes.reference,
    nodes.literal,
    nodes.math,
    nodes.FixedTextElement,
    addnodes.pending_xref,
)


class Entry(NamedTuple):
    """Something numbered or gathered, with a copy of what stands for it in a list."""

    kind: str
    number: str
    page: str
    anchor: str
    content: nodes.Element


def number_of(anchor: str) -> str | None:
    """Return "1.17" for "fig-1-17", and None for a name of the book's own."""
    match = re.fullmatch(rf"(?:{'|'.join(TITLES)})-(1(?:-\d+)+)", anchor)
    return match[1].replace("-", ".") if match else None


def title_of(anchor: str) -> str:
    """Return "Figure 1.17" for "fig-1-17", in the language of the build."""
    return _(TITLES[anchor.partition("-")[0]]).format(number=number_of(anchor))


class PrmlDomain(Domain):
    """Holds the entries of every page, and offers them to the search."""

    name = "prml"
    label = "PRML"
    object_types: ClassVar = {kind: ObjType("") for kind in TITLES}
    initial_data: ClassVar = {"pages": {}}

    def clear_doc(self, docname: str) -> None:
        self.data["pages"].pop(docname, None)

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        pages = otherdata["pages"]
        self.data["pages"] |= {name: pages[name] for name in docnames & pages.keys()}

    def check_consistency(self) -> None:
        for kind in TITLES:
            seen: dict[str, Entry] = {}
            for entry in entries(self.env, kind):
                first = seen.setdefault(entry.number, entry)
                if first is not entry:
                    message = f"{kind} {entry.number} is also defined in {first.page}"
                    logger.error(message, location=entry.page)

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        for kind, title in TITLES.items():
            for entry in entries(self.env, kind):
                name = _(title).format(number=entry.number)
                yield name, name, kind, entry.page, entry.anchor, 0

    def resolve_any_xref(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []


def note(env: BuildEnvironment, kind: str, number: str, anchor: str, node: Any) -> None:
    """Record an entry of the page being read."""
    content = node.deepcopy()
    for copy in content.findall():
        copy.document = None  # or the whole page would be pickled along with it
        if isinstance(copy, nodes.Element):
            copy["ids"], copy["translatable"] = [], False  # translated already
    page = env.domaindata["prml"]["pages"].setdefault(env.docname, [])
    page.append(Entry(kind, number, env.docname, anchor, content))


def entries(env: BuildEnvironment, kind: str) -> list[Entry]:
    """Return the entries of one kind, in order of number."""
    pages = env.domaindata["prml"]["pages"].values()
    found = (entry for page in pages for entry in page if entry.kind == kind)
    return sorted(found, key=lambda e: [int(n) for n in re.findall(r"\d+", e.number)])


def collect(app: Sphinx, doctree: nodes.document) -> None:
    """Record the page's sections, equations, figures and tables."""
    for section in doctree.findall(nodes.section):
        if match := re.match(rf"({_NUMBER}) ", section[0].astext()):
            note(app.env, "section", match[1], section["ids"][0], section[0])
    for block in doctree.findall(nodes.math_block):
        if label := block.get("label"):
            block["ids"].insert(0, label)
            if number := number_of(label):
                block["prml_number"] = number
                note(app.env, "eq", number, label, block)
    for figure in doctree.findall(nodes.figure):
        for anchor in figure["ids"]:
            if number := number_of(anchor):
                caption = figure.next_node(nodes.caption)
                note(app.env, anchor.partition("-")[0], number, anchor, caption)


def _linkable(text: nodes.Text) -> bool:
    node = text.parent
    while node is not None:
        if isinstance(node, _NO_LINKS) or node.get("verbatim"):
            return False
        node = node.parent
    return True


def mention_pattern(titles: list[tuple[str, str]]) -> re.Pattern[str]:
    """Match a mention. The name of the group that holds its number gives its kind."""
    forms = [rf"(?<![A-Za-z])\((?P<eq_>{_NUMBER})\)"]
    for index, (kind, title) in enumerate(titles):
        before, after = (re.escape(part) for part in title.split("{number}"))
        form = rf"{before}(?<![\d.])(?P<{kind}_{index}>{_NUMBER}){after}"
        forms.append(form.replace("\\ ", r"\s+"))
    return re.compile("|".join(forms))


class LinkMentions(SphinxPostTransform):
    """Turn each mention into a link."""

    default_priority = 8  # after the overviews are filled in
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        # Docstrings and pending translations stay English in every edition.
        translated = [(kind, str(_(title))) for kind, title in TITLES.items()]
        pattern = mention_pattern([*TITLES.items(), *translated])
        targets = {(k, e.number): e for k in TITLES for e in entries(self.env, k)}
        for text in list(self.document.findall(nodes.Text)):
            if not pattern.search(text) or not _linkable(text):
                continue
            parts: list[nodes.Node] = []
            position = 0
            for match in pattern.finditer(text):
                group = match.lastgroup or ""
                entry = targets.get((group.partition("_")[0], match[group]))
                if entry is None:
                    self.report(match[0], text.parent)
                    continue
                parts.append(nodes.Text(text[position : match.start()]))
                parts.append(link(self.env, entry, nodes.Text(match[0])))
                position = match.end()
            text.parent.replace(text, [*parts, nodes.Text(text[position:])])

    def report(self, mention: str, node: nodes.Element) -> None:
        logger.warning(
            "broken reference: the book has no %s",
            " ".join(mention.split()),
            location=(self.env.docname, node.line),
            type="prml",
            subtype="reference",
        )


def link(env: BuildEnvironment, entry: Entry, text: nodes.Node) -> nodes.reference:
    """Return a link from the page being written to an entry."""
    node = make_refnode(env._app.builder, env.docname, entry.page, entry.anchor, text)
    node["classes"].append("mention")
    return node


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_domain(PrmlDomain)
    app.add_post_transform(LinkMentions)
    app.connect("doctree-read", collect, priority=300)
    return PARALLEL_SAFE
