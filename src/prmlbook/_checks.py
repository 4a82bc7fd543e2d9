"""Turn what a caller passes into clean float64 data, or say what is wrong with it.

A page's listing leaves out every statement that calls this module.
"""

import datetime
import functools
import itertools
import numbers
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from prmlbook import _labels

Array = NDArray[np.float64]
#: Converts an argument, given its name and value.
Reader = Callable[[str, Any], NDArray[Any]]
P = ParamSpec("P")
R = TypeVar("R")

#: How far from 1 a few probabilities may sum: enough for float32, or six decimals.
SUM_TOLERANCE = 1e-5
#: The same for a density's integral, which a grid only approximates.
AREA_TOLERANCE = 1e-2
#: A range costs its caller nothing, but we would have to store every item.
MAX_RANGE = 10**7
_PLAIN = {float, int, str, np.float64, np.ndarray}
#: How to get from raw observations to probabilities.
COUNTING = (
    ". To get probabilities from raw answers, use a.value_counts(normalize=True) for "
    "one pandas column, or pd.crosstab(a, b, normalize=True) for two"
)


def require(name: str, values: Any, good: Any, rule: str, source: Any = None) -> None:
    """Refuse the first value that is not good, by position and label in ``source``."""
    if not np.asarray(good).all():
        index = np.unravel_index(np.argmin(good), np.shape(good))
        where, value = _labels.place(name, index, source), np.asarray(values)[index]
        raise ValueError(f"{where} is {value}, but must be {rule}")


def array(name: str, value: Any, advice: str = "", finite: bool = True) -> Array:
    """Return real numbers as float64, with a column read as a vector."""
    data = table(name, value, advice, finite)
    return data[:, 0] if data.ndim == 2 and data.shape[1] == 1 else data


def table(name: str, value: Any, advice: str = "", finite: bool = True) -> Array:
    """Return real numbers as float64, in the shape that they came in.

    The ``advice`` is for a caller who passes words.
    """
    raw = value if type(value) is np.ndarray else _stored(name, value)
    if raw.dtype.kind in "OUS":
        items = raw if raw.dtype.kind == "O" else np.asarray(value, dtype=object)
        for index, item in np.ndenumerate(items):
            real = isinstance(item, numbers.Real | Decimal | np.bool_)
            if not real or isinstance(item, np.timedelta64):
                where = _labels.place(name, index, value)
                advice = _time_advice(name, item) or advice
                raise ValueError(f"{where} is {item!r:.60}, not a number{advice}")
    elif raw.dtype.kind not in "biuf":
        advice = _time_advice(name, raw.flat[0]) if raw.size else ""
        raise ValueError(f"{name} holds {raw.dtype} values, not real numbers{advice}")
    try:
        data: Array = raw.astype(np.float64, copy=False)
    except OverflowError as error:
        raise ValueError(f"{name} is too large for float64") from error
    if finite:
        require(name, data, np.isfinite(data), "a finite number", value)
    else:
        require(name, data, ~np.isnan(data), "a number", value)
    if lost := _rounding(raw, data):
        _resolved(name, lost, np.ptp(data))
    return data


def _stored(name: str, value: Any) -> NDArray[Any]:
    """Return an array of any type, unless that would lose a mask or fill the memory."""
    _storable(name, value, ())
    if isinstance(value, range) and max(abs(value.start), abs(value.stop)) < 2**53:
        return np.arange(value.start, value.stop, value.step)
    if isinstance(value, list | tuple) and len(_labels.indexes(value)) == 2:
        value = match(**{f"{name}[{i}]": (v, column, "k") for i, v in enumerate(value)})
    try:
        return np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} has rows of unequal length") from error


def _storable(name: str, value: Any, index: tuple[int, ...]) -> None:
    if isinstance(value, list | tuple):
        if not set(map(type, value)) <= _PLAIN:
            for i, item in enumerate(value):
                _storable(name, item, (*index, i))
    elif isinstance(value, range) and value[MAX_RANGE:]:
        raise ValueError(f"{name} is a range longer than the limit of {MAX_RANGE:,}")
    elif isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        first = np.argwhere(np.ma.getmaskarray(value))[0]
        where = _labels.place(name, (*index, *first))
        raise ValueError(f"{where} is masked: drop or fill the missing values")


def _time_advice(name: str, item: Any) -> str:
    """Say how to turn dates or durations into numbers, if the item is one."""
    day = 'np.timedelta64(1, "D")'
    if isinstance(item, datetime.timedelta | np.timedelta64):
        days = f'np.asarray({name}, "timedelta64[us]") / {day}'
        return f". Turn durations into days with {days}"
    written = re.match(r"\d{4}-\d\d(-\d\d|$)", str(item))
    if written or isinstance(item, datetime.date | np.datetime64):
        origin = f'np.datetime64("{written[0] if written else "2000-01-01"}")'
        days = f'(np.asarray({name}, "datetime64[us]") - {origin}) / {day}'
        return f". Turn dates into days, always from the same origin, with {days}"
    return ""


def _rounding(raw: NDArray[Any], data: Array) -> int:
    """Return the most that float64 has changed any integer."""
    if raw.dtype.kind not in "iuO" or not (np.abs(data) >= 2**53).any():
        return 0
    pairs = zip(data.flat, raw.flat, strict=True)
    return max((abs(int(d) - int(r)) for d, r in pairs if np.isfinite(d)), default=0)


def _resolved(name: str, lost: int, gap: float) -> None:
    if lost > 1e-9 * gap:
        raise ValueError(
            f"{name} holds integers past the limit of 2**53, too large for float64 to "
            "tell apart: subtract an offset first, or pass floats to accept rounding"
        )


def vector(name: str, value: Any, advice: str = "", finite: bool = True) -> Array:
    """Return one or more numbers as a vector."""
    return _column(name, table(name, value, advice, finite))


def column(name: str, value: Any) -> NDArray[Any]:
    """Return one or more items of any kind as a vector, with words as objects."""
    raw = _stored(name, value)
    return _column(name, np.asarray(value, object) if raw.dtype.kind in "US" else raw)


def _column(name: str, data: NDArray[Any]) -> NDArray[Any]:
    if data.shape[1:] not in [(), (1,)]:
        raise ValueError(f"{name} must be one column, but has shape {data.shape}")
    if not data.size:
        raise ValueError(f"{name} is empty")
    return data.reshape(-1)


def categories(name: str, value: Any) -> NDArray[Any]:
    """Return a vector of class labels: all strings, or all whole numbers."""
    items = column(name, value)
    words = [isinstance(item, str) for item in items] if items.dtype == object else []
    if 2 * sum(words) <= len(items):
        return integers(name, value, -(10**15), 10**15)
    require(name, items, words, "a string, like the other labels", value)
    return items


def matrix(name: str, value: Any, advice: str = "") -> Array:
    """Return a table of numbers, with a vector read as one column."""
    data = table(name, value, advice)
    data = data[:, None] if data.ndim == 1 else data
    if data.ndim != 2 or not data.size:
        raise ValueError(f"{name} must have rows and columns, not shape {data.shape}")
    return data


def points(name: str, value: Any, D: int) -> Array:
    """Return one point or a row for each; in one dimension, a vector is many points."""
    data = np.atleast_1d(table(name, value))
    if data.ndim > 2:
        raise ValueError(f"{name} must have a row for each point, not {data.shape}")
    return data[:, None] if data.ndim == 1 and D == 1 else data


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


def weighted(p: Any, **values: Any) -> tuple[Array, Array]:
    """Return a distribution, and one more argument's value in each of its states."""
    others = {name: (value, vector, "x") for name, value in values.items()}
    chances, found = match(p=(p, probabilities, "X"), **others)
    return chances, found


def vectors(**values: Any) -> list[Array]:
    """Return vectors of one length, which pair by position."""
    data = {name: vector(name, value) for name, value in values.items()}
    equal("lengths", **{name: len(entries) for name, entries in data.items()})
    if all(type(v) is np.ndarray and v.dtype.kind == "f" for v in values.values()):
        return list(data.values())
    for a, b in itertools.permutations(data, 2):
        if np.abs(data[a]).max() >= 2**53:
            ours, theirs = column(a, values[a]), column(b, values[b])
            if (lost := _rounding(ours, data[a])) and ours.tolist() != theirs.tolist():
                _resolved(a, lost, np.abs(data[a] - data[b]).max())
    same_rows(**values)
    return list(data.values())


def number(
    name: str,
    value: Any,
    low: float = -np.inf,
    high: float = np.inf,
    finite: bool = True,
) -> float:
    """Return one number from ``low`` to ``high``."""
    # A size, which has a lower bound, loses nothing by rounding. A location might.
    limit = 2**53 if low < 0 and isinstance(value, int) else 1e300
    if isinstance(value, int | float) and low <= value <= high and abs(value) < limit:
        return float(value)
    data = table(name, value, finite=finite)
    if data.ndim:
        raise ValueError(f"{name} must be one number, but has shape {data.shape}")
    return float(_bounded(name, data, low, high, None))


def within(name: str, value: Any, low: float, high: float = np.inf) -> Array:
    """Return numbers from ``low`` to ``high``."""
    return _bounded(name, array(name, value), low, high, value)


def weights(name: str, value: Any) -> Array:
    """Return a table of numbers that are never negative."""
    return _bounded(name, matrix(name, value), 0, np.inf, value)


def _bounded(name: str, data: Array, low: float, high: float, source: Any) -> Array:
    rule = f"at least {low:g}" if high == np.inf else f"from {low:g} to {high:g}"
    require(name, data, (low <= data) & (data <= high), rule, source)
    return data


def positive(name: str, value: Any) -> float:
    """Return one number above zero."""
    if isinstance(value, int | float) and 0 < value <= 1e300:
        return float(value)
    data = number(name, value)
    require(name, data, data > 0, "positive")
    require(name, data, data <= 1e300, "smaller, or float64 overflows: rescale it")
    return data


def integers(
    name: str, value: Any, low: int, high: int, advice: str = ""
) -> NDArray[np.int64]:
    """Return a vector of whole numbers from ``low`` to ``high``."""
    data = vector(name, value, advice)
    _whole(name, data, low, high, value, advice)
    return data.astype(np.int64)


def integer(name: str, value: Any, low: int, high: int) -> int:
    """Return one whole number from ``low`` to ``high``."""
    if type(value) is int and low <= value <= high:
        return value
    data = number(name, value) if type(value) is not int else value
    _whole(name, data, low, high)
    return int(data)


def _whole(
    name: str, data: Any, low: int, high: int, source: Any = None, advice: str = ""
) -> None:
    good = (low <= data) & (data <= high) & (data % 1 == 0)
    rule = f"a whole number from {low:,} to the limit of {high:,}{advice}"
    require(name, data, good, rule, source)


def distribution(name: str, value: Any) -> Array:
    """Return probabilities of any shape that sum to one."""
    return _normalised(name, np.atleast_1d(array(name, value, COUNTING)), None, value)


def probabilities(name: str, value: Any) -> Array:
    """Return a vector of probabilities that sum to one."""
    return _normalised(name, vector(name, value, COUNTING), None, value)


def posterior(name: str, value: Any) -> Array:
    """Return the probability of each class, or a row of them for each case."""
    advice = ". Pass a probability for each class, as from predict_proba"
    data = np.atleast_1d(array(name, value, advice))
    return _normalised(name, data, -1, value, advice)


def rows(name: str, value: Any) -> Array:
    """Return a table whose rows are distributions."""
    advice = '. To get them from raw answers, use pd.crosstab(a, b, normalize="index")'
    return _normalised(name, matrix(name, value, advice), 1, value, advice)


def joint(name: str, value: Any) -> Array:
    """Return a two-way table of probabilities that sum to one."""
    data = table(name, value, COUNTING)
    if data.ndim != 2:
        shape = f"not of shape {data.shape}"
        raise ValueError(f"{name} must be a two-way table, {shape}{COUNTING}")
    return _normalised(name, data, None, value)


def _normalised(
    name: str, data: Array, axis: int | None, source: Any, advice: str = COUNTING
) -> Array:
    if not data.size:
        raise ValueError(f"{name} is empty, so it is not a distribution")
    rule = "a probability, which is never negative"
    require(name, data, data > -1e-12, rule + advice, source)
    data = np.maximum(data, 0, order="C")  # so that a row sums alike in any table
    total = data.sum(axis=axis)
    error = abs(total - 1)
    if (error < 1e-15).all():
        return data  # dividing would only add rounding error
    six_decimals = 5e-7 * (data.size // total.size)
    good = error <= min(max(SUM_TOLERANCE, six_decimals), 1e-3)
    require(f"the sum of {name}", total, good, f"1{advice}", source)
    divisor = np.where(error < 1e-15, 1, total)
    return data / (divisor if axis is None else np.expand_dims(divisor, axis))


def grid(name: str, value: Any) -> Array:
    """Return an increasing vector."""
    x = vector(name, value)
    rising = np.diff(x, prepend=-np.inf) > 0
    require(name, x, rising, "above the point before it", value)
    return x


def density(**values: Any) -> list[Array]:
    """Return an increasing grid, a density on it of area one, and any more vectors."""
    (x_name, x), (name, p), *_ = values.items()
    grid(x_name, x)
    at, heights, *more = vectors(**values)
    require(name, heights, heights >= 0, "a density, which is never negative", p)
    area = float(np.trapezoid(heights, at))
    rule = "1: normalise it, or use a wider or finer grid"
    require(f"the area under {name}", area, abs(area - 1) <= AREA_TOLERANCE, rule)
    return [at, heights / area, *more]


def generator(rng: Any) -> None:
    """Refuse anything but a NumPy generator, so that every draw can be repeated."""
    if not isinstance(rng, np.random.Generator):
        raise TypeError("rng must be a Generator, such as np.random.default_rng(0)")


class _Underflows(list[str]):
    """NumPy's callback for an underflow, which only takes a note of it."""

    def __call__(self, kind: str, flag: int) -> None:
        self.append(kind)


def no_overflow(function: Callable[P, R]) -> Callable[P, R]:
    """Make a function raise where its result leaves the range of float64.

    An underflow matters only if the outermost result is as small as what was lost.
    """

    @functools.wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        if isinstance(np.geterrcall(), _Underflows):
            return function(*args, **kwargs)
        lost = _Underflows()
        try:
            with np.errstate(over="raise", invalid="raise", under="call", call=lost):
                result = function(*args, **kwargs)
        except (FloatingPointError, OverflowError) as error:
            raise ValueError(
                f"{function.__name__} overflows float64: rescale the data to "
                "magnitudes below 1e100, or lower the degree or dimension"
            ) from error
        numeric = isinstance(result, float | tuple | np.ndarray)
        if lost and numeric and np.all(np.abs(np.asarray(result)) < 1e-153):
            raise ValueError(
                f"{function.__name__} underflows float64: rescale the data to "
                "magnitudes above 1e-100, or lower the degree or power"
            )
        return result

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
