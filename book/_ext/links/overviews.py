"""Lists of entries from the whole book: ``gather``, and each section's exercises."""

from collections.abc import Callable

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.environment import BuildEnvironment
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective

from _ext.content import progress
from _ext.links.numbering import Entry, chapter_of, entries, link
from _ext.trees import tag


class gathered(nodes.General, nodes.Element):
    """Stands in for a list until every page has been read."""


def _errata(env: BuildEnvironment, found: list[Entry]) -> list[nodes.Node]:
    order = {page: index for index, page in enumerate(env.collect_relations())}
    boxes: list[nodes.Node] = []
    for entry in sorted(found, key=lambda e: order.get(e.page, 0)):
        box = entry.content.deepcopy()
        page = nodes.Text(env.titles[entry.page].astext())
        box += nodes.paragraph("", "→ ", link(entry, page))
        boxes.append(box)
    return boxes


def _equations(env: BuildEnvironment, found: list[Entry]) -> list[nodes.Node]:
    """Group the numbers by page: typesetting them all would make a very slow index."""
    by_page: dict[str, list[Entry]] = {}
    for entry in found:
        by_page.setdefault(entry.page, []).append(entry)
    listing = nodes.bullet_list(classes=["gathered"])
    for page, on_page in by_page.items():
        title = nodes.strong("", env.titles[page].astext(), verbatim=True)
        numbers = nodes.paragraph()
        for entry in on_page:
            numbers += [link(entry, nodes.Text(f"({entry.number})")), nodes.Text(" ")]
        listing += nodes.list_item("", nodes.paragraph("", "", title), numbers)
    return [listing]


def _captions(env: BuildEnvironment, found: list[Entry]) -> list[nodes.Node]:
    listing = nodes.bullet_list(classes=["gathered"])
    for entry in found:
        heading, *rest = entry.content.deepcopy().children
        line = nodes.paragraph("", "", link(entry, heading), *rest)
        listing += nodes.list_item("", line)
    return [listing]


def _exercises(env: BuildEnvironment, found: list[Entry]) -> list[nodes.Node]:
    listing = nodes.bullet_list(classes=["exercise-list"])
    for entry in found:
        stars = tag(entry.content["stars"], "stars")
        line = nodes.paragraph("", "", stars, link(entry, entry.content.deepcopy()))
        line += progress.mark(entry.content["parts"])
        listing += nodes.list_item("", line)
    return [listing]


Layout = Callable[[BuildEnvironment, list[Entry]], list[nodes.Node]]
#: What the directive can list: the kind of entry, and how to lay the entries out.
LISTS: dict[str, tuple[str, Layout]] = {
    "equations": ("eq", _equations),
    "errata": ("erratum", _errata),
    "exercises": ("exercise", _exercises),
    "figures": ("fig", _captions),
    "tables": ("table", _captions),
}


class Gather(SphinxDirective):
    """``gather figures`` lists the book's, and ``gather figures 1`` one chapter's."""

    required_arguments = 1
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        kind, chapter = [*self.arguments, ""][:2]
        if kind not in LISTS:
            raise self.error(f"cannot gather {kind!r}: choose from {', '.join(LISTS)}")
        if chapter and kind == "errata":
            raise self.error("errata have no numbers, so they take no chapter")
        return [gathered(kind=kind, chapter=chapter)]


def add_section_exercises(env: BuildEnvironment, doctree: nodes.document) -> None:
    """End each of PRML's sections with a place for the exercises that need it."""
    for entry in entries(env, "section"):
        if entry.page == env.docname:
            next(doctree.findall(nodes.section)).append(gathered(needs=entry.number))


def _section_exercises(env: BuildEnvironment, section: str) -> list[nodes.Node]:
    found = [e for e in entries(env, "exercise") if e.content["needs"] == section]
    heading = nodes.paragraph("", "", tag(str(_("Exercises")), "kind"))
    listing = _exercises(env, found)
    box = nodes.container("", heading, *listing, classes=["section-exercises"])
    return [box] if found else []


def _list(env: BuildEnvironment, name: str, chapter: str) -> list[nodes.Node]:
    kind, layout = LISTS[name]
    found = [e for e in entries(env, kind) if chapter in ("", chapter_of(e.number))]
    return layout(env, found)


def fill_lists(env: BuildEnvironment, doctree: nodes.document) -> None:
    for node in list(doctree.findall(gathered)):
        content = nodes.container()
        if "needs" in node:
            content += _section_exercises(env, node["needs"])
        else:
            content += _list(env, node["kind"], node["chapter"])
        for reference in content.findall(pending_xref):
            reference["refdoc"] = env.docname  # links start from this page now
        node.replace_self(content)
