import inspect

import pytest

from _ext.listing import essence
from _ext.values import formatted


def example(x: float, *, scale: int = 2) -> float:
    """Left out."""
    x = checks.finite(  # noqa: F821
        "x", x
    )
    # Kept.
    return scale * x


def test_a_listing_is_the_source_less_docstring_annotations_and_checks():
    listed = essence(inspect.getsource(example))
    assert listed == "def example(x, *, scale=2):\n    # Kept.\n    return scale * x"


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        ("-0.256", ".2f", "−0.26"),
        ("-0.0001", ".2f", "0.00"),
        ("1.523e-08", ".1e", "1.5 × 10⁻⁸"),
        ("176851", ",", "176,851"),
        ("11/20", "", "11/20"),
        ("11/20", ".0%", "55%"),
    ],
)
def test_glued_values_are_typeset(value, spec, text):
    assert formatted(value, spec) == text


def test_a_long_decimal_needs_a_format():
    with pytest.raises(ValueError, match="needs a format"):
        formatted("0.30000000000000004", "")
