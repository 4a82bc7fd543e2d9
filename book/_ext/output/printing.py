"""What a page offers to a reader who wants paper."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config


def pdf_name(language: str) -> str:
    return f"prmlbook-{language}.pdf"


def find_pdf(app: Sphinx, config: Config) -> None:
    """Have the pages link to the edition's PDF, if ``make pdf`` has left one there.

    Sphinx writes every page again when ``html_context`` changes.
    """
    name = pdf_name(config.language)
    found = name if (app.outdir / name).exists() else ""
    config.html_context = {**config.html_context, "pdf": found}


def offer_all_solutions(
    app: Sphinx, page: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Put the control that opens or closes every solution under the page's title."""
    if re.search(r'<details class="[^"]*\bsolution\b', context.get("body", "")):
        control = app.builder.templates.render("all-solutions.html", {})
        context["body"] = context["body"].replace("</h1>", f"</h1>\n{control}", 1)
