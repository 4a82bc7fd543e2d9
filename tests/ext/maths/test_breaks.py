"""How a formula is cut into pieces, and joined to the text that touches it."""

import re

import pytest
from bs4 import BeautifulSoup
from math_core import LatexToMathML

from _ext.maths import breaks
from tests.helpers import BOOK

LONG = "abcdefghijklmnop"


def converted(tex):
    return LatexToMathML().convert_with_local_state(tex, displaystyle=True)


def pieces(tex, cut=breaks.displayed):
    markup = cut(breaks.parse(converted(tex)))
    return [math.text for math in BeautifulSoup(markup, "html.parser")("math")]


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("a + b = c", "a+b=c"),
        ("L + L = L", "L +L =L"),
        ("x = L + L", "x=L +L"),  # a stub does not get a line
        ("L = -L", "L =−L"),
        ("L(a = b) + L|a - b|", "L(a=b) +L|a−b|"),
        ("(L + L)", "(L +L)"),
        ("(L + L)^2", "(L+L)2"),  # a power stays with both of its brackets
        (r"(L + \|L - L\|^2)", "(L +‖L−L‖2)"),
        (r"L , \qquad L \quad .", "L, L."),
        (r"\frac{L + L}{2}", "L+L2"),
        (r"\begin{aligned} L &= L \\ &= b \end{aligned}", "L =L =b"),
    ],
)
def test_a_long_formula_is_cut_at_its_loosest_joints(tex, expected):
    assert pieces(tex.replace("L", LONG)) == expected.replace("L", LONG).split()


def test_the_pieces_of_the_books_formulas_hold_each_symbol_once_and_in_order():
    text = "".join(page.read_text("utf-8") for page in BOOK.glob("ch01/**/*.md"))
    formulas = re.findall(r"(?s)\$\$(.+?)\$\$", text)
    assert len(formulas) > 200
    for tex in formulas:
        whole = BeautifulSoup(converted(tex), "html.parser").text
        for cut in (breaks.displayed, breaks.inline):
            found = pieces(tex, cut)
            assert "".join(found) == whole
            assert all(piece.strip(".,;:") for piece in found), tex


def test_what_touches_a_formula_is_joined_to_it(book):
    book.write("page", "So ($a$), the $n$th of $b$/$c$ and $d$ *e* is $f<g$.")
    book.build()
    paragraph = book.article("page").p
    assert paragraph.text == "So (a), the nth of b/c and d e is f<g."
    joined = [e.text for e in paragraph.select(".joined")]
    assert joined == ["(a),", "nth", "b/c", "f<g."]
    assert paragraph.select(".tex")[-1]["data-tex"] == "f<g"
