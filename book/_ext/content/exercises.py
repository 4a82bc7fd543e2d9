"""The parts of an exercise: its heading line, hint, answer test and solution."""

import re
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.environment import BuildEnvironment
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective

from _ext.content.boxes import fold, folded
from _ext.links.numbering import NUMBER, title_of
from prmlbook import exercises


class Exercise(SphinxDirective):
    """Follows a heading "Exercise 1.n: ...". Its argument is the section it needs."""

    required_arguments = 1
    option_spec: ClassVar = {"difficulty": lambda v: directives.choice(v, list("123"))}

    def run(self) -> list[nodes.Node]:
        section = list(self.state.document.findall(nodes.section))[-1]
        match = re.match(rf"Exercise ({NUMBER}): ", section[0].astext())
        if not match or "difficulty" not in self.options:
            raise self.error("give a difficulty, under a heading 'Exercise 1.n: ...'")
        if not re.fullmatch(NUMBER, self.arguments[0]):
            raise self.error("name the section that the exercise needs, such as 1.2")
        section["ids"].insert(0, "exercise-" + match[1].replace(".", "-"))
        section["exercise"], section["needs"] = match[1], self.arguments[0]
        level = int(self.options["difficulty"])
        section["stars"] = "★" * level + "☆" * (3 - level)
        needs = title_of("section", self.arguments[0])
        text = _("Difficulty {stars} · Read first: {section}").format(
            stars=section["stars"], section=needs
        )
        info = nodes.paragraph("", text, classes=["exercise-info"], translatable=False)
        self.set_source_info(info)
        return [info]


class Hint(SphinxDirective):
    """One hint or, as a numbered list, steps of which each hides the next."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        content = self.parse_content_to_nodes()
        if [type(block) for block in content] != [nodes.enumerated_list]:
            return [folded(_("Hint"), "exercise-hint", *content)]
        steps, rest = content[0].children, list[nodes.Node]()
        for number, step in reversed(list(enumerate(steps, start=1))):
            title = _("Hint {step} of {steps}").format(step=number, steps=len(steps))
            rest = [folded(title, "exercise-hint", *step.children, *rest)]
        return rest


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
        block = nodes.literal_block(code, code, language="python", template=True)
        content = self.parse_content_to_nodes()
        return [folded(_("Test your answer in Python"), "answer", *content, block)]


class Solution(SphinxDirective):
    """Folds away the rest of the section, which may hold executed cells."""

    def run(self) -> list[nodes.Node]:
        return [folded(_("Solution"), "solution")]


def fold_solutions(env: BuildEnvironment, doctree: nodes.document) -> None:
    for box in list(doctree.findall(fold)):
        if "solution" in box["classes"]:
            rest = slice(box.parent.index(box) + 1, None)
            box += box.parent.children[rest]
            del box.parent.children[rest]
