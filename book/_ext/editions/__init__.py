"""The editions: English, and one for each folder of catalogues in ``book/_locale``."""

from pathlib import Path
from typing import Any

from babel import Locale
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.locale import _

SOURCE_LANGUAGE = "en"


def N_(message: str) -> str:
    """Mark a message for the catalogue without translating it yet."""
    return message


def languages(book: Any) -> list[str]:
    translated = sorted(p.parent.name for p in Path(book).glob("_locale/*/LC_MESSAGES"))
    return [SOURCE_LANGUAGE, *translated]


def catalogue_folder(book: Any, language: str) -> Path:
    return Path(book, "_locale", language, "LC_MESSAGES")


def folder(language: str) -> str:
    """Return the start of an edition's addresses, from the root of the site."""
    return "" if language == SOURCE_LANGUAGE else f"{language}/"


def translate_search_box(app: Sphinx, config: Config) -> None:
    """The theme takes these words from an option, and not from our catalogue."""
    config.html_theme_options["search_bar_text"] = str(_("Search..."))


def link_editions(
    app: Sphinx, page: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Use relative links, which work from a file and under any sub-path."""
    up = "../" * (folder(app.config.language) + page).count("/")
    context["editions"] = [
        {
            "language": language,
            "name": Locale.parse(language).display_name,
            "href": f"{up}{folder(language)}{page}.html",
        }
        for language in languages(app.srcdir)
    ]
