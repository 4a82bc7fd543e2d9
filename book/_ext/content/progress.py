"""The places where ``progress.js`` shows what the reader has done."""

from html import escape

from docutils import nodes
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective


def _raw(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html", translatable=False)


def mark(parts: list[str]) -> list[nodes.Node]:
    """Return the mark of an exercise whose questions and checklists have these keys."""
    keys = escape(" ".join(parts))
    return [_raw(f'<span data-parts="{keys}"></span>')] if parts else []


class Tools(SphinxDirective):
    """``progress``: counts the exercises done on its page, and clears every answer."""

    def run(self) -> list[nodes.Node]:
        done = _("Exercises done:")
        clear, undo = _("Clear all my answers"), _("Cleared. Undo")
        markup = (
            f'<p class="progress-tools"><span>{done} <output>0</output></span>'
            f"<button>{clear}</button><button hidden>{undo}</button></p>"
        )
        return [_raw(markup)]
