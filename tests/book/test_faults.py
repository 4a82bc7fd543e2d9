"""Each kind of mistake fails the build, names its page, and does so again."""

import pytest

FAULTS = {
    "a cell that raises": ("html", "1 / 0", "", "ZeroDivisionError"),
    "a cell that warns": ("html", "import warnings; warnings.warn('hm')", "", "stderr"),
    "a wrong doctest": ("doctest", None, "```{doctest}\n>>> 1 + 1\n3\n```", "Expected"),
    "bad TeX": ("html", None, r"So $\frac{1$.", "bad TeX"),
    "a broken link": ("html", None, "[there](nowhere.md)", "nowhere"),
    "a number that the book lacks": ("html", None, "By (1.999).", "no (1.999)"),
    "a missing glue key": ("html", "x = 1", "It is {glue:num}`absent:.2f`.", "absent"),
    "a figure with no caption": (
        "html",
        "from prmlbook import notebook, plots\nnotebook.show(plots.panel())",
        "",
        "needs a caption",
    ),
}


@pytest.mark.parametrize(
    ("target", "cell", "text", "cause"), FAULTS.values(), ids=FAULTS
)
def test_a_fault_fails_twice(book, target, cell, text, cause):
    book.write("sound", "Nothing is wrong with $x^2$.")
    book.write("faulty", text, cell=cell)
    for _ in range(2):
        result = book.make(target)
        assert result.returncode != 0, result.stdout
        assert "faulty.md" in result.stdout
        assert "sound.md" not in result.stdout
        assert cause in result.stdout


def test_removing_an_equation_breaks_the_unedited_page_that_cites_it(book):
    book.write("source", "$$\nx = 1\n$$ (eq-1-5)")
    book.write("citing", "By (1.5).")
    book.build()
    assert 'href="source.html#eq-1-5"' in book.html("citing")
    book.write("source", "Gone.")
    result = book.make("html")
    assert result.returncode != 0
    assert "citing.md" in result.stdout


def test_a_mended_page_passes(book):
    book.write("page", r"$\frac{1$")
    assert book.make("html").returncode != 0
    book.write("page", r"$\frac{1}{2}$")
    book.build()
    assert "<mfrac>" in book.html("page")
