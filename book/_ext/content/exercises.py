"""The parts of an exercise: its heading line, hint, answer test and solution."""

import re
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from _ext import overviews
from _ext._shared import PARALLEL_SAFE, tag
from _ext.boxes import fold, folded
from _ext.numbering import entries, link, note, title_of
from prmlbook import exercises


class Exercise(SphinxDirective):
    """Follows a heading "Exercise 1.n: ...". Its argument is the section it needs."""

    required_arguments = 1
    option_spec: ClassVar = {"difficulty": lambda v: directives.choice(v, list("123"))}

    def run(self) -> list[nodes.Node]:
        section = list(self.state.document.findall(nodes.section))[-1]
        match = re.match(r"Exercise 1\.(\d+): ", section[0].astext())
        if not match or "difficulty" not in self.options:
            raise self.error("give a difficulty, under a heading 'Exercise 1.n: ...'")
        section["ids"].insert(0, f"exercise-1-{match[1]}")
        section["exercise"], section["needs"] = f"1.{match[1]}", self.arguments[0]
        level = int(self.options["difficulty"])
        needs = title_of("section-" + self.arguments[0].replace(".", "-"))
        text = _("Difficulty {stars} · Read first: {section}").format(
            stars="★" * level + "☆" * (3 - level), section=needs
        )
        info = nodes.paragraph("", text, classes=["exercise-info"], translatable=False)
        return [info]


class Hint(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        return [folded(_("Hint"), "exercise-hint", *self.parse_content_to_nodes())]


class Answer(SphinxDirective):
    """Says what ``exercises.check`` expects, and appends the calls to fill in."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        try:
            code = exercises.template(self.arguments[0])
        except ValueError as error:
            raise self.error(str(error)) from error
        block = nodes.literal_block(code, code, language="python")
        content = self.parse_content_to_nodes()
        return [folded(_("Test your answer"), "answer", *content, block)]


class Solution(SphinxDirective):
    """Folds away the rest of the section, which may hold executed cells."""

    def run(self) -> list[nodes.Node]:
        return [folded(_("Solution"), "solution")]


def finish(app: Sphinx, doctree: nodes.document) -> None:
    for box in list(doctree.findall(fold)):
        if "solution" in box["classes"]:
            rest = slice(box.parent.index(box) + 1, None)
            box += box.parent.children[rest]
            del box.parent.children[rest]
    for section in doctree.findall(nodes.section):
        if "exercise" in section:
            title = nodes.inline(
                "", "", *section[0].deepcopy().children, needs=section["needs"]
            )
            note(app.env, "exercise", section["exercise"], section["ids"][0], title)


def _list(env: BuildEnvironment, section: str) -> list[nodes.Node]:
    """List the exercises that need a section, or all of them."""
    listing = nodes.bullet_list(classes=["exercise-list"])
    for entry in entries(env, "exercise"):
        if section in ("", entry.content["needs"]):
            line = nodes.paragraph("", "", link(env, entry, entry.content.deepcopy()))
            listing += nodes.list_item("", line)
    return [listing]


def add_section_links(app: Sphinx, doctree: nodes.document) -> None:
    """End each of PRML's sections with a place for the exercises that need it."""
    for entry in entries(app.env, "section"):
        if entry.page == app.env.docname:
            page = next(doctree.findall(nodes.section))
            page += overviews.gathered(kind="section-exercises", argument=entry.number)


def _section_list(env: BuildEnvironment, section: str) -> list[nodes.Node]:
    found = _list(env, section)
    heading = nodes.paragraph("", "", tag(str(_("Exercises")), "kind"))
    box = nodes.container("", heading, *found, classes=["section-exercises"])
    return [box] if found[0].children else []


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("exercise", Exercise)
    app.add_directive("hint", Hint, override=True)
    app.add_directive("answer", Answer)
    app.add_directive("solution", Solution)
    overviews.LISTS.update({"exercises": _list, "section-exercises": _section_list})
    app.connect("doctree-read", finish, priority=310)
    app.connect("doctree-read", add_section_links, priority=310)
    return PARALLEL_SAFE
