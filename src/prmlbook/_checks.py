"""Turn what a caller passes into clean float64 data, or say what is wrong with it.

A page's listing leaves out every statement that calls this module.
"""

import functools
import numbers
from collections.abc import Callable
from decimal import Decimal
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
P = ParamSpec("P")
R = TypeVar("R")

#: How far from 1 probabilities may sum: enough for float32, or six printed decimals.
SUM_TOLERANCE = 1e-5
#: The same for a density's integral, which a grid only approximates.
AREA_TOLERANCE = 1e-2
#: A range costs its caller nothing, but we would have to store every item.
MAX_RANGE = 10**8


def _at(name: str, index: Any) -> str:
    return f"{name}[{', '.join(str(i) for i in index)}]" if len(index) else name


def require(name: str, values: Any, good: Any, rule: str) -> None:
    """Refuse the first of the values that is not good, giving its position."""
    if not np.asarray(good).all():
        index = np.unravel_index(np.argmin(good), np.shape(good))
        value = np.asarray(values)[index]
        raise ValueError(f"{_at(name, index)} is {value}, but must be {rule}")


def array(name: str, value: Any) -> Array:
    """Return finite real numbers as float64, with a column read as a vector."""
    data = table(name, value)
    return data[:, 0] if data.ndim == 2 and data.shape[1] == 1 else data


def table(name: str, value: Any) -> Array:
    """Return finite real numbers as float64, in the shape that they came in."""
    if np.ma.is_masked(value):
        where = _at(name, np.argwhere(np.ma.getmaskarray(value))[0])
        raise ValueError(f"{where} is masked: drop or fill the missing values")
    if isinstance(value, range) and value[MAX_RANGE:]:
        raise ValueError(f"{name} is a range longer than the limit of {MAX_RANGE:,}")
    try:
        raw = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} has rows of unequal length") from error
    if raw.dtype.kind in "OUS":
        for index, item in np.ndenumerate(np.asarray(value, dtype=object)):
            if not isinstance(item, numbers.Real | Decimal | np.bool_):
                raise ValueError(f"{_at(name, index)} is {item!r:.40}, not a number")
    elif raw.dtype.kind not in "biuf":
        raise ValueError(f"{name} holds {raw.dtype} values: convert to real numbers")
    try:
        data = raw.astype(np.float64, copy=False)
    except OverflowError as error:
        raise ValueError(f"{name} is too large for float64") from error
    require(name, data, np.isfinite(data), "a finite number")
    if raw.dtype.kind in "iuO" and raw.size and np.abs(data).max() >= 2**53:
        lost = max(
            abs(int(d) - int(r)) for d, r in zip(data.flat, raw.flat, strict=True)
        )
        if 0 < 1e-9 * (int(raw.max()) - int(raw.min())) < lost:
            raise ValueError(
                f"{name} holds integers too large for float64 to tell apart: "
                "subtract an offset first"
            )
    return data


def vector(name: str, value: Any) -> Array:
    """Return one or more numbers as a vector."""
    data = np.atleast_1d(array(name, value))
    if data.ndim != 1:
        raise ValueError(f"{name} must be one column, but has shape {data.shape}")
    if not data.size:
        raise ValueError(f"{name} is empty")
    return data


def matrix(name: str, value: Any) -> Array:
    """Return a table of numbers, with a vector read as one column."""
    data = table(name, value)
    data = data[:, None] if data.ndim == 1 else data
    if data.ndim != 2 or not data.size:
        raise ValueError(f"{name} must have rows and columns, not shape {data.shape}")
    return data


def equal(what: str, **sizes: Any) -> None:
    """Refuse arguments whose lengths or shapes differ."""
    if len(set(sizes.values())) > 1:
        found = " and ".join(f"{name} has {size}" for name, size in sizes.items())
        raise ValueError(f"unequal {what}: {found}")


def vectors(**values: Any) -> list[Array]:
    """Return vectors of one length."""
    data = {name: vector(name, value) for name, value in values.items()}
    equal("lengths", **{name: len(column) for name, column in data.items()})
    return list(data.values())


def number(name: str, value: Any, low: float = -np.inf, high: float = np.inf) -> float:
    """Return one finite number from ``low`` to ``high``."""
    if isinstance(value, int | float) and low <= value <= high and abs(value) < 1e300:
        return float(value)
    data = table(name, value)
    if data.ndim:
        raise ValueError(f"{name} must be one number, but has shape {data.shape}")
    return float(within(name, data, low, high))


def within(name: str, value: Any, low: float, high: float = np.inf) -> Array:
    """Return numbers from ``low`` to ``high``."""
    data = array(name, value)
    rule = f"at least {low:g}" if high == np.inf else f"from {low:g} to {high:g}"
    require(name, data, (low <= data) & (data <= high), rule)
    return data


def positive(name: str, value: Any) -> float:
    """Return one number above zero."""
    data = number(name, value)
    require(name, data, data > 0, "positive")
    return data


def integers(name: str, value: Any, low: int, high: int) -> NDArray[np.int64]:
    """Return a vector of whole numbers from ``low`` to ``high``."""
    data = vector(name, value)
    _whole(name, data, low, high)
    return data.astype(np.int64)


def integer(name: str, value: Any, low: int, high: int) -> int:
    """Return one whole number from ``low`` to ``high``."""
    data = number(name, value)
    _whole(name, data, low, high)
    return int(data)


def _whole(name: str, data: Any, low: int, high: int) -> None:
    good = (low <= data) & (data <= high) & (data == np.floor(data))
    require(name, data, good, f"a whole number from {low:,} to the limit of {high:,}")


def distribution(name: str, value: Any, axis: int | None = None) -> Array:
    """Return probabilities that sum to one, over the whole array or along an axis."""
    return _normalised(name, np.atleast_1d(array(name, value)), axis)


def rows(name: str, value: Any) -> Array:
    """Return a table whose rows are distributions."""
    return _normalised(name, matrix(name, value), 1)


def joint(name: str, value: Any) -> Array:
    """Return a two-way table of probabilities that sum to one."""
    data = table(name, value)
    if data.ndim != 2:
        raise ValueError(f"{name} must be a two-way table, not of shape {data.shape}")
    return _normalised(name, data, None)


def _normalised(name: str, data: Array, axis: int | None) -> Array:
    if not data.size:
        raise ValueError(f"{name} is empty, so it is not a distribution")
    require(name, data, data > -1e-12, "a probability, which is never negative")
    data = np.maximum(data, 0)
    total = data.sum(axis=axis)
    require(f"the sum of {name}", total, abs(total - 1) <= SUM_TOLERANCE, "1")
    if np.all(abs(total - 1) < 1e-15):
        return data  # dividing would only add rounding error
    return data / data.sum(axis=axis, keepdims=True)  # type: ignore[no-any-return]


def grid(name: str, value: Any) -> Array:
    """Return an increasing vector."""
    x = vector(name, value)
    require(name, x, np.diff(x, prepend=-np.inf) > 0, "above the point before it")
    return x


def density(x: Any, p: Any, x_name: str = "x", name: str = "p") -> tuple[Array, Array]:
    """Return an increasing grid, and a density on it with an area of exactly one."""
    x, p = vectors(**{x_name: grid(x_name, x), name: p})
    require(name, p, p >= 0, "a density, which is never negative")
    area = np.trapezoid(p, x)
    rule = "1: normalise it, or use a wider or finer grid"
    require(f"the area under {name}", area, abs(area - 1) <= AREA_TOLERANCE, rule)
    return x, p / area


def generator(rng: Any) -> None:
    """Refuse anything but a NumPy generator, so that every draw can be repeated."""
    if not isinstance(rng, np.random.Generator):
        raise TypeError("rng must be a Generator, such as np.random.default_rng(0)")


def no_overflow(function: Callable[P, R]) -> Callable[P, R]:
    """Make a function raise where it would have returned infinity or NaN."""

    @functools.wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            with np.errstate(over="raise", invalid="raise"):
                return function(*args, **kwargs)
        except (FloatingPointError, OverflowError) as error:
            raise ValueError(
                f"{function.__name__} overflows float64: "
                "rescale the data, or lower the degree or dimension"
            ) from error

    return guarded


def frozen(values: Any) -> Array:
    """Return a read-only copy, for a result to keep."""
    data = np.array(values, dtype=np.float64)
    data.flags.writeable = False
    return data


def freeze(result: object, *fields: str) -> None:
    """Make the arrays of a frozen dataclass read-only too."""
    for name in fields:
        object.__setattr__(result, name, frozen(getattr(result, name))[()])
