"""Questions that the page marks, and lists for marking one's own proof.

The scripts ``formula.js``, ``questions.js`` and ``progress.js`` bring them to life.
"""

import json
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from html.entities import name2codepoint
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from _ext.content.boxes import folded
from _ext.links.numbering import NUMBER
from _ext.trees import retyped, tag
from prmlbook.exercises import embed

GREEK = {name: chr(code) for name, code in name2codepoint.items() if 912 < code < 970}


class form(nodes.General, nodes.Element):
    """A question or a checklist. Its ``key`` names it in the reader's progress."""


class choice(nodes.Part, nodes.TextElement):
    """A radio button or a check box, with its label."""


class controls(nodes.Part, nodes.Element):
    """Where an answer is given and marked. Its children are the hidden advice."""


def _choices(kind: str, labels: Sequence[nodes.Element]) -> list[nodes.list_item]:
    found = [retyped(label, choice) for label in labels]
    for index, node in enumerate(found):
        node["kind"], node["value"] = kind, index
    return [nodes.list_item("", node) for node in found]


def _controls(data: Any, advice: Mapping[int, Sequence[nodes.Node]]) -> controls:
    boxes = (
        nodes.container("", *blocks, classes=["advice", f"advice-{index}"])
        for index, blocks in advice.items()
    )
    return controls("", *boxes, marking=data, site_only=True, classes=["no-search"])


def _answer(*blocks: nodes.Node) -> nodes.Element:
    box = folded(_("Answer"), "quick-answer", *blocks)
    box["classes"].append("no-search")
    return box


def _choose(answers: list[list[Any]], right: int) -> list[nodes.Node]:
    if right >= len(answers):
        raise ValueError(f"there is no choice {right + 1}")
    items = _choices("radio", [answer[0] for answer in answers])
    advice = {i: answer[1:] for i, answer in enumerate(answers) if i != right}
    letter = nodes.paragraph("", "", tag(f"({chr(ord('a') + right)})", "letter"))
    return [
        nodes.enumerated_list("", *items, enumtype="loweralpha"),
        _controls({"right": right}, advice),
        _answer(letter, *answers[right][1:]),
    ]


def _compute(answers: list[list[Any]]) -> list[nodes.Node]:
    glued = [answer[0].next_node(nodes.inline) for answer in answers]
    if not all(node and "glued" in node for node in glued):
        raise ValueError("give :right:, or make each answer a glue:num role")
    right, *slips = (float(Fraction(node["glued"])) for node in glued)
    is_count = glued[0]["glued"].lstrip("-").isdigit()
    data = embed.number_marking(right, slips, exact=is_count)
    answers[0][0]["translatable"] = False
    advice = dict(enumerate(answer[1:] for answer in answers[1:]))
    return [_controls(data, advice), _answer(*answers[0])]


class Ask(SphinxDirective):
    """``question``: one of the bank by its key, or a section's own by a name.

    A section's own ends in a list of answers, each followed by its explanation. With
    ``:right:`` they are choices. Without, they are glued numbers, the right one first.
    """

    required_arguments = 1
    has_content = True
    option_spec: ClassVar = {"right": directives.positive_int}

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        key, prompt = self.arguments[0], self.parse_content_to_nodes()
        in_bank = re.match(NUMBER, key)
        box = form(key=key, ids=[f"question-{key.replace('.', '-')}"])
        box["classes"].append("question")
        try:
            parts = self._from_bank(key) if in_bank else self._own(prompt.pop())
        except ValueError as error:
            raise self.error(str(error)) from error
        if not in_bank:
            box["classes"].append("quick")
            box += nodes.paragraph("", "", tag(str(_("Quick question")), "kind"))
        box += [nodes.container("", *prompt, classes=["prompt"]), *parts]
        self.set_source_info(box)
        return [box]

    def _from_bank(self, key: str) -> list[nodes.Node]:
        data = embed.marking(key)
        advice = [nodes.paragraph(text, text) for text in data["advice"]]
        for paragraph in advice:
            self.set_source_info(paragraph)
        return [_controls(data, dict(enumerate([p] for p in advice)))]

    def _own(self, listing: nodes.Node) -> list[nodes.Node]:
        answers = [list(item.children) for item in listing.children]
        if not isinstance(listing, nodes.bullet_list) or min(map(len, answers)) < 2:
            raise ValueError("end with a list of answers, each with its explanation")
        if "right" in self.options:
            return _choose(answers, self.options["right"] - 1)
        return _compute(answers)


class Checklist(SphinxDirective):
    """A list of what a proof must contain. Its argument is the exercise's number."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        listing, *rest = self.parse_content_to_nodes()
        points: list[Any] = [
            block for item in listing.children for block in item.children
        ]
        if rest or not points or len(points) != len(listing.children):
            raise self.error("write one list, with one paragraph for each point")
        boxes = nodes.bullet_list("", *_choices("checkbox", points))
        ticks = form("", boxes, key=f"{self.arguments[0]}-proof", classes=["ticks"])
        return [folded(_("Mark your own proof"), "checklist", ticks)]


def visit_form(self: HTML5Translator, node: form) -> None:
    kind = "question" if "question" in node["classes"] else "checklist"
    named = {f"data-{kind}": node["key"], "autocomplete": "off"}
    self.body.append(self.starttag(node, "form", "", **named))


def depart_form(self: HTML5Translator, node: form) -> None:
    self.body.append("</form>\n")


def visit_choice(self: HTML5Translator, node: choice) -> None:
    field = f'type="{node["kind"]}" name="entry" value="{node["value"]}"'
    self.body.append(f"<label><input {field}><span>")


def depart_choice(self: HTML5Translator, node: choice) -> None:
    self.body.append("</span></label>")


def _written(name: str) -> str:
    """Return "σ_x" for "sigma_x"."""
    return "_".join(GREEK.get(part, part) for part in name.split("_"))


def _entry(field: str = "") -> str:
    check = _("Check")
    return f'<div class="entry">{field}<button>{check}</button></div>'


def _box(key: str, symbols: list[str]) -> str:
    """Return a text box, and the line that says what may be typed in it."""
    offered = (n if _written(n) == n else f"{_written(n)} ({n})" for n in symbols)
    what = _("Type a formula in {symbols}.").format(symbols=", ".join(offered))
    if not symbols:
        what = _("Type a number or an expression.")
    label, logs = _("Your answer"), _("log means ln, and log2 has base 2.")
    field = (
        f'<input type="text" name="entry" aria-label="{label}" spellcheck="false" '
        f'aria-describedby="symbols-{key}" autocapitalize="off" autocorrect="off">'
    )
    return (
        f'{_entry(field)}<p class="symbols" id="symbols-{key}">{what} {logs}</p>'
        '<p class="reading"></p>'
    )


def visit_controls(self: HTML5Translator, node: controls) -> None:
    data = {name: v for name, v in node["marking"].items() if name != "advice"}
    entry = _entry()
    if "rules" in data:
        entry = _box(node.parent["key"], data["symbols"])
        data["symbols"] = {name: _written(name) for name in data["cases"][0]}
    marking = escape(json.dumps(data, separators=(",", ":")), quote=False)
    self.body.append(
        f"<div class=\"controls\" data-marking='{marking}'>{entry}"
        '<div class="feedback" role="status"><p class="verdict"></p>'
    )


def depart_controls(self: HTML5Translator, node: controls) -> None:
    self.body.append("</div></div>\n")
