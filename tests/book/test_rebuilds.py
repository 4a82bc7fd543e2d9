"""What runs again after an edit, and what reaches the page."""

import re

CELL = """\
import uuid
from prmlbook import probe
from prmlbook.notebook import glue
glue(run="run" + uuid.uuid4().hex, probe=probe.VALUE)"""
TEXT = "{glue:num}`run` gave {glue:num}`probe:.1f`."


def test_only_the_edited_page_runs_and_a_package_edit_runs_them_all(book):
    def runs():
        book.build()
        return [re.search(r">run\w{32}<", book.html(name))[0] for name in "ab"]

    probe = book.root / "src/prmlbook/probe.py"
    probe.write_text("VALUE = 1.5")
    book.write("a", TEXT, cell=CELL)
    book.write("b", TEXT, cell=CELL + "  # b")
    first = runs()

    book.write("a", TEXT, cell=CELL + "  # edited")
    second = runs()
    assert second[0] != first[0]
    assert second[1] == first[1]

    probe.write_text("VALUE = -22.5")
    assert not set(runs()) & set(second)
    assert all(">−22.5<" in book.html(name) for name in "ab")


def test_a_crlf_page_builds_and_its_text_stays_text(book):
    cell = """\
from prmlbook import notebook, plots
evil = "</script><img src=x> *no*"
notebook.glue(value=evil)
def draw(ax, a):
    plots.label(ax, 0, 0, evil)
    return {evil: evil}
notebook.explore(draw, notebook.Slider(evil, [evil, "b"]))"""
    text = (
        ':::{plot} explore-it\nCaption.\n\nTry.\n\nA "quote".\n:::\n\n{glue:num}`value`'
    )
    book.write("page", text, cell=cell, newline="\r\n")
    book.build()
    figure, rest = book.html("page").split("<figure")[1].split("</figure>")
    markup, _, data = figure.partition('<script type="application/json">')
    assert "<img" not in markup
    assert "<em>" not in markup
    assert data.count("</script>") == 1
    assert "&lt;/script&gt;&lt;img src=x&gt; *no*" in rest
