"""Turn a matplotlib figure into SVG that can sit inside a page."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import matplotlib
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from prmlbook.notebook._text import has_words
from prmlbook.plots._style import PALETTE

#: Starts the gid of an artist that follows the targets. Its number comes next.
FOLLOWS = "follows-"
_CUT = "cut here"
_CSS_NAMES = {light: name for name, (light, _dark) in PALETTE.items()}


class _Renderer(RendererSVG):
    """Keeps words as text, for translation, and outlines maths, to need no font.

    This patches matplotlib, so :func:`pieces` checks that it still takes effect.
    """

    texts = 0

    def __init__(self, figure: Figure, stream: io.StringIO) -> None:
        width, height = figure.get_size_inches() * 72
        super().__init__(width, height, stream)  # type: ignore[no-untyped-call]
        self._figure = figure
        # Formulas are cached by the object that parsed them, and frames repeat theirs.
        self._text2path = text_to_path

    @cached_property
    def literal(self) -> set[str]:
        """Lines drawn with ``parse_math=False``: data, which need no translation."""
        plain = (t for t in self._figure.findobj(Text) if not t.get_parse_math())
        return {line for text in plain for line in text.get_text().split("\n")}

    def open_group(self, s: str, gid: str | None = None) -> None:
        self.writer.comment(_CUT)
        if gid and gid.startswith(FOLLOWS):
            self.writer.comment(gid)

    def close_group(self, s: str) -> None:
        self.writer.comment(_CUT)

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, *args: Any, **kwargs: Any
    ) -> None:
        one_of_several_lines = kwargs["mtext"] is None
        if has_words(s) and (
            kwargs["ismath"] or (one_of_several_lines and s not in self.literal)
        ):
            raise ValueError(
                f"the label {s!r} cannot be translated: write one line of plain "
                "words, or maths alone, and put the rest in a second label"
            )
        self.texts += not kwargs["ismath"]
        matplotlib.rcParams["svg.fonttype"] = "path" if kwargs["ismath"] else "none"
        super().draw_text(gc, x, y, s, *args, **kwargs)  # type: ignore[no-untyped-call]


def _themed(match: re.Match[str]) -> str:
    colour = match[0]
    if colour not in _CSS_NAMES:
        raise ValueError(
            f"the colour {colour} would not follow the page's theme: "
            "use those of prmlbook.plots, with alpha for a lighter shade"
        )
    return f"var(--fig-{_CSS_NAMES[colour]},{colour})"


def _tidy(match: re.Match[str]) -> str:
    tag = re.sub(r"\s+", " ", match[0]).replace("xlink:", "")
    tag = re.sub(r"font-family: [^;\"]*;? ?", "", tag)
    tag = re.sub(r"(?<=: )#[0-9a-f]{6}|(?<=fill=\")#[0-9a-f]{6}", _themed, tag)
    # In a path, a point after a move or a line needs no command of its own.
    tag = re.sub(r"\b[ML](?: [-\d.]+| L)+", lambda m: m[0].replace(" L ", " "), tag)
    # Coordinates are in points, so two decimals are finer than any screen.
    return re.sub(
        r' (?:d|x|y)="[^"]*"', lambda m: re.sub(r"(\.\d\d)\d+", r"\1", m[0]), tag
    )


def _tagged(part: str) -> str:
    match = re.match(rf"\s*<!-- {FOLLOWS}(\d+) -->", part)
    return f'<g data-follows="{match[1]}">{part}</g>' if match else part


def without_outline(piece: str) -> str:
    """Empty a curve that follows the targets, as the browser will draw it anyway."""
    return re.sub(r'^(<g data-follows="\d+"><path) d="[^"]*"', r"\1", piece)


@contextmanager
def unknown_glyphs_allowed() -> Iterator[None]:
    """Let a label be in any script: the browser sets it, in fonts of its own."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from", UserWarning)
        yield


def pieces(figure: Figure) -> list[str]:
    """Return the figure's SVG content, cut between artists so that frames share it."""
    stream = io.StringIO()
    with matplotlib.rc_context(), unknown_glyphs_allowed():
        figure.set_dpi(72)
        renderer: Any = _Renderer(figure, stream)
        figure.draw(renderer)
        renderer.finalize()
    body = stream.getvalue().partition(f"<!-- {_CUT} -->")[2].rpartition("</svg>")[0]
    if not body or body.count("<text") != renderer.texts:
        raise RuntimeError("matplotlib's SVG renderer has changed: mend _Renderer")
    if "<image" in body:
        raise ValueError("a bitmap cannot follow the page's theme: use plots.shade")
    cut = body.split(f"<!-- {_CUT} -->")
    parts = (re.sub(r"<!--.*?-->", "", _tagged(part)) for part in cut)
    parts = (re.sub(r">\s+<", "><", part.strip()) for part in parts)
    return [re.sub(r"<[^>]*>", _tidy, part) for part in parts if part]
