"""Highlight code with no markup around the tokens that keep the colour of the text.

Names, punctuation and spaces are most of a listing. As elements they would be a fifth
of a long page, and the browser would style each one.
"""

from collections.abc import Iterable
from typing import Any

from pygments.formatters import HtmlFormatter
from pygments.token import Name, Punctuation, Text, Whitespace
from sphinx.application import Sphinx
from sphinx.highlighting import PygmentsBridge
from sphinx.util.typing import ExtensionMetadata

from _ext._shared import PARALLEL_SAFE

PLAIN = {Name, Name.Namespace, Punctuation, Whitespace}


class Formatter(HtmlFormatter[str]):
    def format(self, tokensource: Iterable[tuple[Any, str]], outfile: Any) -> None:
        tokens = ((Text if kind in PLAIN else kind, text) for kind, text in tokensource)
        super().format(tokens, outfile)


def setup(app: Sphinx) -> ExtensionMetadata:
    PygmentsBridge.html_formatter = Formatter
    return PARALLEL_SAFE
