"""The ``terms`` directive, which is the index of terms."""

import re
import unicodedata
from typing import Any, ClassVar, NamedTuple

from docutils import nodes
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from _ext.editions import SOURCE_LANGUAGE

LANGUAGES = (SOURCE_LANGUAGE, "ko")
EVERYDAY = "?"


class Term(NamedTuple):
    """``names`` has the book's own name first, in each language."""

    page: str
    anchor: str
    names: dict[str, list[str]]
    everyday: set[str]
    words_of_place: str

    def own_names(self, language: str) -> list[str]:
        return self.names.get(language, self.names[SOURCE_LANGUAGE])

    def all_names(self) -> list[str]:
        return [name for names in self.names.values() for name in names]


class TermsDomain(Domain):
    """Holds, by page, the terms and the English of each passage that may define one."""

    name = "terms"
    label = "Terms"
    initial_data: ClassVar = {"terms": {}, "sources": {}}

    def clear_doc(self, docname: str) -> None:
        for kind in ("terms", "sources"):
            self.data[kind].pop(docname, None)

    def resolve_any_xref(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []


def terms(env: BuildEnvironment) -> list[Term]:
    return [term for page in env.domaindata["terms"]["terms"].values() for term in page]


def _initial(name: str) -> str:
    """Return the first letter or, of a Korean syllable, its first consonant."""
    letter = unicodedata.normalize("NFD", name)[0].upper()
    # A consonant that stands alone is a character of its own.
    alone = unicodedata.name(letter).replace("CHOSEONG", "LETTER")
    return unicodedata.lookup(alone)


class Terms(SphinxDirective):
    """Each term is a line "English names | Korean names", and a line that defines it.

    A "?" after a name says that it is an everyday word too, which is never linked. The
    term is explained where one of its English names is first bold. Failing that, add
    "| some words" from the Markdown of the right paragraph.
    """

    has_content = True

    def run(self) -> list[nodes.Node]:
        lines = [(n, line) for n, line in enumerate(self.content) if line.strip()]
        if len(lines) % 2:
            raise self.error("give each term a line of names and a line of definition")
        found = []
        for (_n, names), (n, definition) in zip(lines[::2], lines[1::2], strict=True):
            term = self.term(names)
            entry = self.entry(term, definition, self.lineno + 1 + n)
            found.append((term.own_names(self.config.language)[0], entry))
        found.sort(key=lambda pair: pair[0].casefold())
        firsts = {_initial(name): entry["ids"][0] for name, entry in reversed(found)}
        letters = nodes.paragraph(
            classes=["term-letters", "no-search"], translatable=False, site_only=True
        )
        for letter, anchor in sorted(firsts.items()):
            letters += nodes.reference("", letter, refid=anchor)
        return [letters, *(entry for _name, entry in found)]

    def term(self, line: str) -> Term:
        cells = [cell.strip() for cell in line.split("|")]
        if len(cells) not in (2, 3) or not all(cells):
            raise self.error(f"write {line!r} as 'English names | Korean names'")
        written = [cell.split(", ") for cell in cells[:2]]
        names = {
            language: [name.removesuffix(EVERYDAY) for name in some]
            for language, some in zip(LANGUAGES, written, strict=True)
        }
        everyday = {n[:-1] for some in written for n in some if n.endswith(EVERYDAY)}
        slug = re.findall(r"\w+", names[SOURCE_LANGUAGE][0].lower().replace("'", ""))
        anchor = "-".join(["term", *slug])
        if any(term.anchor == anchor for term in terms(self.env)):
            raise self.error(f"{cells[0]!r} is in the glossary twice")
        term = Term(self.env.docname, anchor, names, everyday, "".join(cells[2:]))
        self.env.domaindata["terms"]["terms"].setdefault(term.page, []).append(term)
        return term

    def entry(self, term: Term, definition: str, line: int) -> nodes.Element:
        """Return the name and its translation, the definition, and the other names."""
        own = term.own_names(self.config.language)
        (other,) = (names for names in term.names.values() if names is not own)
        head = nodes.paragraph(classes=["term-name"], translatable=False)
        head += [nodes.strong("", own[0]), nodes.Text(f" · {other[0]}")]
        text, messages = self.parse_inline(definition, lineno=line)
        meaning = nodes.paragraph(definition, "", *text)
        meaning.source, meaning.line = self.get_source_info()[0], line
        foot = nodes.paragraph(classes=["term-more"], translatable=False)
        if variants := ", ".join([*own[1:], *other[1:]]):
            foot += nodes.inline("", variants, classes=["term-variants"])
        parts = (head, meaning, foot, *messages)
        return nodes.container(
            "", *parts, ids=[term.anchor], classes=["term-entry"], term=term.anchor
        )
