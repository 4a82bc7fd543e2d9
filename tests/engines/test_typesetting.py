"""Formulas and tables, as each engine draws and copies them."""

from pathlib import Path

import pytest

from tests.helpers import BOOK
from tests.helpers.built import ANY, address

pytestmark = pytest.mark.slow

MEASURE = Path(__file__).with_name("measure.js").read_text("utf-8").rstrip(";\n")
PAGES = [
    "ch01/curve-fitting.html",
    "ch01/gaussian.html",
    f"{ANY}ch01/information.html",
    f"{ANY}ch01/exercises/entropy.html",
]

SELECT = """(from, to) => {
    document.activeElement.blur();
    const [first, last] = [from, to].map((css) => document.querySelector(css));
    getSelection().setBaseAndExtent(first, 0, last, last.childNodes.length);
}"""
STATE = "() => [getSelection().toString(), document.querySelector('article').innerText]"
ADD_BOX = """() => {
    document.querySelector("#pasted")?.remove();
    document.body.insertAdjacentHTML("afterbegin", "<textarea id=pasted></textarea>");
    document.querySelector("#pasted").focus();
}"""
PASTED = """async () => {
    const box = document.querySelector("#pasted");
    for (let i = 0; i < 300 && !box.value; i++)
        await new Promise(requestAnimationFrame);
    return box.value;
}"""


def faults(found, *kinds):
    return {kind: found[kind] for kind in kinds if found[kind]}


@pytest.mark.parametrize("page", PAGES[:2])
def test_on_a_wide_screen_a_formula_is_whole_centred_and_on_one_line(tab, page):
    tab.open(address(page), 1280)
    found = tab.run(MEASURE)
    assert found.pop("displayed") > 10
    assert faults(found, *found) == {}


def test_on_a_phone_formulas_wrap_and_tables_show_whole(tab):
    displayed, scrolling = 0, []
    for page in PAGES:
        tab.open(address(page), 360)
        found = tab.run(MEASURE)
        assert faults(found, "cut", "parted", "unsigned", "tables", "spill") == {}, page
        assert found["wrapped"]
        displayed += found["displayed"]
        scrolling += found["scrolls"]
    assert len(scrolling) <= 0.05 * displayed


def test_an_arrow_shows_on_each_side_that_has_more(tab):
    tab.open(address("ch01/curve-fitting.html"), 360)
    tab.run("""() => {
        const table = document.querySelector("#table-1-1 table");
        const box = table.parentElement;
        box.id = "wide";
        table.style.minWidth = "1000px";
        box.append(table);
    }""")
    arrows = """async (share) => {
        const box = document.querySelector("#wide");
        box.scrollIntoView({behavior: "instant"});
        box.scrollLeft = share * (box.scrollWidth - box.clientWidth);
        for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
        const sizes = getComputedStyle(box).backgroundSize.split(",");
        return sizes.map((size) => parseFloat(size) > 0);
    }"""
    seen = [tab.run(arrows, share) for share in (0, 0.5, 1)]
    assert seen == [[False, True], [True, True], [True, False]]


def copied(tab, first, last=None):
    tab.run(SELECT, first, last or first)
    before = tab.run(STATE)
    tab.control("c")
    assert tab.run(STATE) == before
    tab.run(ADD_BOX)
    tab.control("v")
    return tab.run(PASTED)


def test_copying_gives_the_tex_of_each_formula(tab):
    source = (BOOK / "ch01/gaussian.md").read_text("utf-8")
    tab.open(address("ch01/gaussian.html"))
    tab.click("article h1")
    tex = source.split("$$ (eq-1-54)")[0].split("$$")[-1].strip()
    assert copied(tab, "#eq-1-54 mfrac mn") == f"$${tex}$$"

    sentence = copied(
        tab, "article section > p:has(.tex):not(:has(a, em, strong, .value))"
    )
    assert "$" in sentence
    assert sentence in source.splitlines()

    across = copied(tab, "p:has(+ #eq-1-54)", "#eq-1-54 + p")
    assert f"$${tex}$$" in across.splitlines()
    assert copied(tab, "article h1").startswith(source.split("\n# ")[1].split("\n")[0])
