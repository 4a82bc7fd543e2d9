import inspect

from _ext.content.listing import essence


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
