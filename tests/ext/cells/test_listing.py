import doctest
import inspect
import pkgutil
import re
import sys

import numpy as np
import pytest
from numpy.typing import ArrayLike

from _ext.cells.listing import essence, program, resolve
from prmlbook import _checks as checks
from prmlbook import curves
from tests.helpers import BOOK

LISTINGS = sorted(
    {
        names
        for page in BOOK.rglob("*.md")
        for names in re.findall(
            r"(?m)^ *[`:]{3,}\{listing\} +(.+)", page.read_text(encoding="utf-8")
        )
    }
)


def example(x: float, *, scale: int = 2) -> float:
    """Left out."""
    x = checks.number(
        "x",
        x,
    )
    # Kept.
    return scale * x


def test_a_listing_is_the_source_less_docstring_annotations_and_checks():
    listed = essence(inspect.getsource(example))
    assert listed == "def example(x, *, scale=2):\n    # Kept.\n    return scale * x"


def test_a_listing_imports_what_it_needs_and_does_not_define():
    alone = program([curves.rms_error])
    assert alone.startswith(
        "import numpy as np\nfrom prmlbook.curves import sum_of_squares\n\ndef rms_"
    )
    both = program([curves.sum_of_squares, curves.rms_error])
    assert both.startswith("import numpy as np\n\ndef sum_of_squares")


def converting(a: ArrayLike, b: ArrayLike, c: ArrayLike, k: float):
    a, b, c = checks.vectors(a=a, b=b, c=c)
    k = checks.number("k", k)
    return np.asarray(k * a + np.sum(b) + c.max())  # kept


def test_a_listing_converts_only_the_arguments_that_must_be_arrays():
    assert program([converting]).splitlines()[2:] == [
        "def converting(a, b, c, k):",
        "    a, c = np.asarray(a), np.asarray(c)",
        "    return k * a + np.sum(b) + c.max()  # kept",
    ]


def wordy(the_first_of_the_arguments, the_second_of_the_arguments, the_third=None):
    return the_first_of_the_arguments + the_second_of_the_arguments  # a plain sum


def test_a_long_signature_and_a_comment_are_made_to_fit():
    assert program([wordy]).splitlines() == [
        "def wordy(the_first_of_the_arguments, the_second_of_the_arguments,",
        "          the_third=None):",
        "    # a plain sum",
        "    return the_first_of_the_arguments + the_second_of_the_arguments",
    ]


def private_attribute(self):
    return self._secret


def private_module(x):
    return checks.frozen(x)


def hidden_work(x):
    y = checks.vector("x", x)
    return y


def too_wide(a_long_name):
    return a_long_name + a_long_name + a_long_name + a_long_name + a_long_name + 1


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (private_attribute, "private name _secret"),
        (private_module, "private name _checks"),
        (hidden_work, "y is defined only in a hidden line"),
        (too_wide, "over 79 characters: return a_long_name"),
    ],
)
def test_a_listing_that_a_reader_could_not_use_is_refused(function, cause):
    with pytest.raises(ValueError, match=cause):
        program([function])


def doctest_calls(name):
    """Return the arguments of each call of a function that its doctests make."""
    owner, _, attribute = name.rpartition(".")
    owner, real, calls = pkgutil.resolve_name(owner), resolve(name), []

    def record(*args, **kwargs):
        calls.append(inspect.signature(real).bind(*args, **kwargs).arguments)
        return real(*args, **kwargs)

    is_property = isinstance(vars(owner)[attribute], property)
    scope = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, attribute, property(record) if is_property else record)
        for step in doctest.DocTestParser().get_examples(real.__doc__):
            if not step.exc_msg:
                exec(step.source, scope)
    return calls


def is_labelled(value):
    return isinstance(value, dict) or type(value).__module__.startswith("pandas")


def assert_same(ours, real):
    if type(real).__module__.startswith("prmlbook."):
        assert type(ours) is type(real)
        for field, value in vars(real).items():
            assert_same(getattr(ours, field), value)
    elif isinstance(real, tuple | list):
        for pair in zip(ours, real, strict=True):
            assert_same(*pair)
    elif np.asarray(real).dtype.kind == "f":
        assert np.shape(ours) == np.shape(real)
        np.testing.assert_allclose(ours, real, rtol=1e-12, atol=1e-15)
    else:
        np.testing.assert_equal(ours, real)


def test_the_listings_are_found():
    assert "prmlbook.curves.rms_error" in LISTINGS


@pytest.mark.parametrize("names", LISTINGS)
def test_a_listing_imports_only_numpy_the_standard_library_and_the_package(names):
    code = program([resolve(name) for name in names.split()])
    imported = set(re.findall(r"(?m)^(?:from|import) (\w+)", code))
    assert imported <= {"numpy", "prmlbook", *sys.stdlib_module_names}


@pytest.mark.parametrize("names", LISTINGS)
def test_a_pasted_listing_does_what_the_package_does(names):
    pasted = {}
    exec(program([resolve(name) for name in names.split()]), pasted)
    for name in names.split():
        real = resolve(name)
        parameters = inspect.signature(real).parameters
        required = [key for key, p in parameters.items() if p.default is p.empty]
        calls = [
            call
            for call in doctest_calls(name)
            if not any(map(is_labelled, call.values()))
        ]
        assert calls, f"{name} needs a doctest that calls it on plain lists"
        for call in [*calls, {key: calls[0][key] for key in required}]:
            assert_same(pasted[real.__name__](**call), real(**call))
