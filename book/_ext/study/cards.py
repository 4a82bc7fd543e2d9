"""Save each question of the pool, with what it needs, for cards.js to show elsewhere.

Each is a data script in ``PAGE.questions``, cut from the page's own HTML. The solution
of an exercise is another, which its questions share.
"""

import re
import shutil
from typing import Any
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx

from _ext.data_scripts import data_script
from _ext.references.previews import element_at
from _ext.study.pool import Card, cards_on
from prmlbook.notebook import embed

#: A figure's legend has questions of its own, with their answers.
_NEVER = ".headerlink, .legend, [data-action=another], form > p:has(> .kind)"
_NOT_STATEMENT = "form, details, .admonition, .exercise-info, .cell"
#: A solution leaves out its figures and code. It keeps what its check prints, because
#: its text describes that.
_FIGURES_AND_CODE = (
    "figure:has(svg), details details, .cell:not(:has(> .cell_input)), .cell_input"
)
#: The frames of a figure are JSON, in which a quotation mark is escaped.
_ID = re.compile(r'( (?:id|for|aria-\w+by)=\\?"|url\(#|href=\\?"#)')


def _cut(html: str, anchor: str) -> str:
    """A second anchor of an element is an empty span at its start."""
    place = html.index(f' id="{anchor}"')
    start = html.rindex("<", 0, place)
    while html.startswith("<span", start):
        start = html.rindex("<", 0, start)
        start = html.rindex("<", 0, start) if html.startswith("</", start) else start
    return element_at(html, start)


def _copy(markup: str, page: str, anchor: str, without: str = "") -> str:
    """Return markup whose links start from the edition's top, and whose ids are new."""
    soup = BeautifulSoup(markup, "html.parser")
    for element in soup.select(f"{_NEVER}, {without}".rstrip(", ")):
        element.extract()
    for link in soup.select("a[href]"):
        link["href"] = urljoin(f"{page}.html", str(link["href"]))
    return _ID.sub(rf"\1{anchor}-", str(soup))


def _context(html: str, card: Card) -> str:
    """Return the statement of the exercise, and what else the question shows."""
    parts = []
    if card.kind == "exercise":
        exercise = _cut(html, card.group)
        before = exercise[: exercise.index(_cut(exercise, card.anchor))]
        parts.append(re.sub(r"<(/?)h\d", r"<\1h3", before[before.index(">") + 1 :]))
    for name in card.shows:
        part = _cut(html, name)
        if part.startswith("<form"):
            prompt = element_at(part, part.index('<div class="prompt'))
            parts.append(prompt.replace("prompt", "earlier", 1))
        elif part not in "".join(parts):
            parts.append(part)
    return "".join(parts)


def _solution(html: str, card: Card) -> str:
    exercise = _cut(html, card.group)
    start = exercise.find('<details class="solution')
    return element_at(exercise, start) if start >= 0 else ""


def write(
    app: Sphinx, page: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    folder = app.outdir / f"{page}.questions"
    shutil.rmtree(folder, ignore_errors=True)
    html, files = context.get("body", ""), dict[str, object]()
    for card in cards_on(app.env, page) if doctree else []:
        shown = _copy(_context(html, card), page, card.anchor, _NOT_STATEMENT)
        files[card.anchor] = {
            "context": shown,
            "form": _copy(_cut(html, card.anchor), page, card.anchor),
            # As in a notebook, a figure that moves comes with its script.
            "script": embed.script() if 'type="application/json"' in shown else "",
        }
        if card.kind == "exercise" and card.group not in files:
            solution = _solution(html, card)
            files[card.group] = _copy(solution, page, card.group, _FIGURES_AND_CODE)
    for name, value in files.items():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.js").write_text(data_script(value), encoding="utf-8")
