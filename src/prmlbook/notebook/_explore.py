"""Figures with sliders. Every frame is drawn here; the browser only picks one."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike

from prmlbook import plots
from prmlbook.notebook import _display, _hosts
from prmlbook.notebook._drag import Distance, Follower
from prmlbook.notebook._picture import Control, Frame, Picture
from prmlbook.notebook._text import typeset

MAX_FRAMES = 250


class Slider:
    """One control of an explorable figure.

    Parameters
    ----------
    label
        Its name: plain text, with any maths between dollar signs.
    values
        The values that it steps through, from 2 to 250 of them.
    start
        The value that shows first, in print and without JavaScript. By default it is
        the first one.
    format
        The format specification of the value shown, such as ``".2f"``.

    Examples
    --------
    >>> from prmlbook.notebook import Slider
    >>> degree = Slider("Degree $M$", range(10), start=3)
    """

    def __init__(
        self, label: str, values: Iterable[Any], *, start: Any = None, format: str = "g"
    ) -> None:
        self._values = list(itertools.islice(values, MAX_FRAMES + 1))
        if not 2 <= len(self._values) <= MAX_FRAMES:
            raise ValueError(f"slider {label!r} needs from 2 to {MAX_FRAMES} values")

        def text(value: Any) -> str:
            return value if isinstance(value, str) else typeset(f"{value:{format}}")

        texts = [text(value) for value in self._values]
        if len(set(texts)) < len(texts):
            raise ValueError(f"slider {label!r} shows one value twice: {texts}")
        if start is not None and text(start) not in texts:
            raise ValueError(
                f"slider {label!r} starts at {start}, which is not one of its values"
            )
        index = 0 if start is None else texts.index(text(start))
        self._control = Control(label=label, values=texts, start=index)


def explore(
    draw: Callable[..., Mapping[str, str | Distance]],
    *sliders: Slider,
    panels: int = 1,
    size: tuple[float, float] | None = None,
    targets: ArrayLike | None = None,
    fresh: ArrayLike = (),
) -> None:
    """Show a figure that the reader moves with sliders, or by dragging its points.

    Parameters
    ----------
    draw
        Called once for each of at most 250 settings, with the empty Axes and then one
        value for each slider. It returns the quantities to show below the figure, as
        a mapping from label to formatted value.
    sliders
        The controls.
    panels, size
        As for :func:`prmlbook.plots.panels`.
    targets
        At most 30 values that the reader can drag up and down. ``draw`` gets them as
        its last argument, and shows them as points on axes with fixed limits. Lines
        and bands that are linear in them follow, and so does a :class:`Distance`.
    fresh
        Other sets of targets, one to a row, which a button puts in place in turn. Like
        a dragged point, they stop at the edge of the axes.

    Examples
    --------
    >>> from prmlbook.notebook import Slider, explore
    >>> def draw(ax, a):
    ...     ax.plot([0, 1], [0, a])
    ...     return {"Area": f"{a / 2:.1f}"}
    >>> explore(draw, Slider("Slope", [1, 2]))  # doctest: +ELLIPSIS
    To see the figure, open file://...html
    >>> from prmlbook.notebook import Distance
    >>> def draw(ax, t):
    ...     ax.plot([0, 1], t, "o")
    ...     ax.plot([0, 1], [t.mean(), t.mean()])
    ...     ax.set(ylim=(0, 4))
    ...     return {"Error": Distance([t.mean(), t.mean()], t)}
    >>> explore(draw, targets=[1, 3])  # doctest: +ELLIPSIS
    To see the figure, open file://...html
    """
    follower = None if targets is None else Follower(targets, fresh, panels)
    count = math.prod(len(slider._values) for slider in sliders)
    if count > MAX_FRAMES or not (sliders or follower):
        raise ValueError(f"the sliders give {count} frames: use 2 to {MAX_FRAMES}")
    start = 0
    for slider in sliders:
        start = start * len(slider._values) + slider._control["start"]
    settings = list(itertools.product(*(slider._values for slider in sliders)))

    pool: dict[str, int] = {}
    frames: dict[int, Frame] = {}
    boxes: list[Bbox] = []
    titles: list[str] = []
    # The opening frame is laid out first. The rest reuse its margins, and hold still.
    for index in dict.fromkeys([start, *range(count)]):
        axes = plots.panels(panels, size=size)
        if follower:
            readouts = follower.follow(index, draw, axes, settings[index])
        else:
            readouts = draw(*axes, *settings[index])
        if not readouts or (frames and list(readouts) != titles):
            raise ValueError("draw must return the same readout labels in every frame")
        titles = list(readouts)
        if index == start:
            opening = _display.figures(axes)
        for figure, ax, box in zip(_display.figures(axes), axes, boxes, strict=False):
            figure.set_layout_engine("none")
            ax.set_position(box)
        frames[index] = Frame(
            panels=_display.draw_panels(axes, pool, opening=index == start),
            readouts=[typeset(str(value)) for value in readouts.values()],
        )
        boxes = [ax.get_position(original=True) for ax in axes]
    _hosts.show_picture(
        Picture(
            sizes=_display.sizes(axes),
            pieces=list(pool),
            frames=[frames[index] for index in range(count)],
            start=start,
            sliders=[slider._control for slider in sliders],
            readouts=titles,
            drag=follower.result() if follower else None,
        ),
        opening,
    )
