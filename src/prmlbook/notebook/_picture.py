"""A figure as plain data, and its HTML. The site and Jupyter both use this markup."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape, unescape
from typing import TypedDict

from prmlbook.notebook._text import has_words

_TEXT = re.compile(r"(<text[^>]*>)([^<]*)")


class Frame(TypedDict):
    """One state of a figure: indices of each panel's pieces, and the values shown."""

    panels: list[list[int]]
    readouts: list[str]


class Control(TypedDict):
    """A slider: its label, the text of each position, and where it starts."""

    label: str
    values: list[str]
    start: int


def prefix_ids(piece: str, prefix: str) -> str:
    """Prefix the ids in a piece of SVG, and the references to them."""
    in_a_tag = r'( id="|href="#|url\(#)(?=[^<>]*>)'
    return re.sub(in_a_tag, rf"\g<1>{prefix}-", piece)


@dataclass(frozen=True)
class Picture:
    """A drawn figure. ``frames`` are in row-major order of the ``sliders``.

    A static figure has one frame. Frames share ``pieces`` of SVG, and ``sizes`` has
    each panel's width and height in points.
    """

    sizes: list[list[float]]
    pieces: list[str]
    frames: list[Frame]
    start: int
    sliders: list[Control]
    readouts: list[str]

    def labels(self) -> list[str]:
        """Return the names of the sliders and readouts, which may hold maths."""
        return [slider["label"] for slider in self.sliders] + self.readouts

    def words(self) -> list[str]:
        """Return the plain strings to translate, in drawings and values."""
        found = [unescape(m[2]) for p in self.pieces for m in _TEXT.finditer(p)]
        found += [value for slider in self.sliders for value in slider["values"]]
        found += [value for frame in self.frames for value in frame["readouts"]]
        return [text for text in dict.fromkeys(found) if has_words(text)]

    def html(
        self,
        name: str,
        description: str,
        label: Callable[[str], str] = escape,
        word: Callable[[str], str] = str,
    ) -> str:
        """Return the markup, with ``name`` making its ids unique on the page.

        ``label`` turns each of :meth:`labels` into HTML, and ``word`` translates text.
        """

        def placed(piece: str) -> str:
            piece = _TEXT.sub(lambda m: m[1] + escape(word(unescape(m[2]))), piece)
            return prefix_ids(piece, name)

        pieces = [placed(piece) for piece in self.pieces]
        start = self.frames[self.start]
        panels = "".join(
            f'<svg viewBox="0 0 {w:g} {h:g}" aria-hidden="true" '
            f'style="--width:{w:g}px;aspect-ratio:{w:g}/{h:g}">'
            f"{''.join(pieces[i] for i in panel)}</svg>"
            for (w, h), panel in zip(self.sizes, start["panels"], strict=True)
        )
        markup = (
            f'<div class="panels" role="img" aria-label="{escape(description)}">'
            f"{panels}</div>"
        )
        if not self.sliders:
            return markup
        data = {
            "pieces": pieces,
            "frames": [
                [frame["panels"], [word(value) for value in frame["readouts"]]]
                for frame in self.frames
            ],
            "values": [[word(v) for v in s["values"]] for s in self.sliders],
        }
        payload = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
        payload = payload.replace("</", r"<\/").replace("<!", r"\u003c!")
        return (
            f'<div class="explorable">{markup}'
            f"{''.join(self._controls(name, label, word))}"
            f'<script type="application/json">{payload}</script></div>'
        )

    def _controls(
        self, name: str, label: Callable[[str], str], word: Callable[[str], str]
    ) -> Iterator[str]:
        yield '<div class="sliders">'
        for index, slider in enumerate(self.sliders):
            key, shown = (
                f"{name}-slider-{index}",
                word(slider["values"][slider["start"]]),
            )
            last = len(slider["values"]) - 1
            yield (
                f'<label for="{key}">{label(slider["label"])}</label>'
                f'<input id="{key}" type="range" min="0" max="{last}" '
                f'value="{slider["start"]}" autocomplete="off" disabled>'
                f'<output for="{key}" aria-live="off">{escape(shown)}</output>'
            )
        yield '</div><div class="readouts" aria-live="polite">'
        values = self.frames[self.start]["readouts"]
        for title, value in zip(self.readouts, values, strict=True):
            yield f"<div><span>{label(title)}</span> <b>{escape(word(value))}</b></div>"
        yield "</div>"
