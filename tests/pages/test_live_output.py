"""Every live cell of the book prints, in the browser's Python, what its page shows."""

import pytest

from tests.helpers.built import EDITIONS, address, article, having
from tests.helpers.live import tab

LIVE = having("live")
# The pages share one worker, because starting one for each would take minutes.
RUN = """async (request) => {
    await Load.script("python.js");
    let printed = "";
    const listen = ({ cell, text, fault, outcome }) => {
        if (text && cell === request.cells.length - 1) printed += text;
        if (outcome) printed += outcome.problem || "right";
        if (fault) printed += JSON.stringify(fault);
    };
    const fault = await Runner.run(request, listen, new AbortController().signal);
    return fault ? JSON.stringify(fault) : printed;
}"""


@pytest.fixture(scope="module")
def python(browser):
    with tab(browser, address(EDITIONS[-1] + LIVE[0])) as page:
        yield lambda cells, tasks: page.evaluate(RUN, {"cells": cells, "tasks": tasks})


@pytest.mark.parametrize("page", [*having("reading-time"), "ch01/primer.html"])
def test_every_visible_cell_of_a_section_is_live(page):
    visible = article(page).select(".cell:has(> .cell_input)")
    assert visible and visible == article(page).select(".cell.live")


@pytest.mark.parametrize("page", LIVE)
def test_each_cell_prints_what_the_page_shows(python, page):
    """In a lab, each solution must first pass its task's check."""
    sources, tasks = [], []
    for form in article(page).select("form[data-kind=lab]"):
        solution = form.find_next_sibling(class_="solution")
        sources.append(solution.select_one(".cell_input pre").text)
        tasks.append(form["data-question"])
        assert python(sources, tasks) == "right", tasks[-1]
    for cell in article(page).select(".cell.live"):
        sources.append(cell.select_one(".cell_input pre").text)
        tasks.append("")
        shown = "".join(pre.text for pre in cell.select(".cell_output pre"))
        assert python(sources, tasks).strip() == shown.strip(), sources[-1]
