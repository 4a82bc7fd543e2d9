"""Check that several arguments belong together, and align their labels."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from prmlbook import _labels

#: Converts an argument, given its name and value.
Reader = Callable[[str, Any], NDArray[Any]]


def equal(what: str, **sizes: Any) -> None:
    """Refuse arguments whose lengths or shapes differ."""
    if len(set(sizes.values())) > 1:
        found = " and ".join(f"{name} has {size}" for name, size in sizes.items())
        raise ValueError(f"unequal {what}: {found}")


def same_rows(**values: Any) -> None:
    """Warn if arguments that pair by position have different row labels."""
    found = {name: at[0] for name, v in values.items() if (at := _labels.indexes(v))}
    if doubt := next(_labels.row_doubts(**found), None):
        _labels.warn(doubt)


def match(**arguments: tuple[Any, Reader, str]) -> list[Any]:
    """Return arguments paired by their labels, given each one's reader and letters.

    The letters name the last axes, as :mod:`prmlbook._labels` explains.
    """
    found = [
        _labels.Argument(name, value, read(name, value), letters)
        for name, (value, read, letters) in arguments.items()
    ]
    _labels.align(*found)
    return [argument.data for argument in found]
