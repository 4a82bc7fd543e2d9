"""The style and the script that a figure's markup needs."""

from importlib.resources import files

from prmlbook.plots._style import PALETTE


def stylesheet() -> str:
    """Return the figures' CSS, with the palette as the variables ``--fig-*``."""
    light, dark = (
        "".join(f"--fig-{name}:{pair[index]};" for name, pair in PALETTE.items())
        for index in range(2)
    )
    rules = (files(__package__) / "figure.css").read_text(encoding="utf-8")
    return f':root{{{light}}}\nhtml[data-theme="dark"]{{{dark}}}\n{rules}'


def script() -> str:
    """Return the JavaScript that makes the sliders and points of a page live."""
    paths = (files(__package__) / name for name in ("explore.js", "drag.js"))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
