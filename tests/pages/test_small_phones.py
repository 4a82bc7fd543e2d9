"""The real pages on the smallest screens, and the code that is copied from them."""

import re

import pytest

from tests.helpers import copied_code
from tests.helpers.browser import OPEN_FOLDS
from tests.helpers.built import EDITIONS, ENGLISH, PAGES, address, article, having, path

#: For each figure: the height that must be in view at once, and its least scale.
FIGURES = """() => [...document.querySelectorAll('article .panels')].map(panels => {
    const root = panels.closest('.explorable'), svgs = [...panels.children];
    const heights = (root ? [root] : svgs).map(e => e.getBoundingClientRect().height);
    const scales = svgs.map(svg => {
        const shown = svg.getBoundingClientRect(), drawn = svg.viewBox.baseVal;
        return Math.min(shown.width / drawn.width, shown.height / drawn.height);
    });
    return [panels.closest('figure').id, Math.max(...heights), Math.min(...scales)];
})"""
BROKEN = """() => [...document.querySelectorAll('article a.mention')].filter(a => {
    const range = new Range();
    range.selectNodeContents(a);
    const tops = [...range.getClientRects()].map(box => box.top);
    return /^\\S*\\s*\\d+\\.[\\d.]+\\S*$/.test(a.textContent)
        && Math.max(...tops) - Math.min(...tops) > 8;
}).map(a => a.textContent)"""
COVERING = """() => [...document.querySelectorAll('article figure')].filter(figure => {
    const code = figure.nextElementSibling?.querySelector('.code > summary');
    if (!code) return false;
    const range = new Range();
    range.selectNodeContents(code);
    const {right} = figure.querySelector('.figure-controls').getBoundingClientRect();
    return right + 12 > range.getBoundingClientRect().left;  // 12 for its triangle
}).map(figure => figure.id)"""
SMALLEST_FIGURE_TEXT = """() => Math.min(99,
    ...[...document.querySelectorAll('svg text')]
    .map(t => parseFloat(getComputedStyle(t).fontSize)
              * Math.hypot(t.getScreenCTM().a, t.getScreenCTM().b)))"""
DEAD_SLIDERS = """() => [...document.querySelectorAll('.explorable input')]
    .filter(input => input.disabled || 1 == new Set([0, 1, input.max].map(value => {
        input.value = value;
        input.dispatchEvent(new Event('input', {bubbles: true}));
        return input.closest('.explorable').querySelector('.panels').innerHTML;
    })).size).map(input => input.id)"""
#: The printed lines that wrap although spaces align them with others, as in a table.
WRAPPED_ROWS = """() => [...document.querySelectorAll('article .cell_output pre')]
    .flatMap(pre => [...pre.querySelectorAll('.line')].filter(line =>
        /\\S  +\\S/.test(line.textContent)
        && line.offsetHeight > 1.5 * parseFloat(getComputedStyle(pre).lineHeight)))
    .map(line => line.textContent)"""
OPEN_TOPICS = """() => {
    document.querySelectorAll('details:has(figure)').forEach(d => d.open = true);
    return document.fonts.ready.then(() => {});
}"""
HEADER = "document.querySelector('.bd-header-article').offsetHeight"
LABEL_SIZE = 10.5  # in the units of a drawing
WITH_SLIDERS = [edition + page for edition in EDITIONS for page in having("explorable")]
WITH_CODE = having("highlight")


def figures_that_do_not_fit(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    room, figures = height - page.evaluate(HEADER), page.evaluate(FIGURES)
    assert figures
    return [
        (figure, round(needed), round(scale, 2))
        for figure, needed, scale in figures
        if needed > room or scale * LABEL_SIZE < 8.5
    ]


# The API reference and the manual are not translated.
@pytest.mark.parametrize(
    "name", [page for page in PAGES if not re.match(r"\w+/(api|about)/", page)]
)
@pytest.mark.usefixtures("libraries_loaded")
def test_a_page_fits_and_its_sliders_and_copied_code_work(turn_to, name, tmp_path):
    """These checks share one visit, because loading a page takes longest."""
    page = turn_to(address(name), width=360)
    page.evaluate(OPEN_TOPICS)
    assert page.evaluate(COVERING) == []
    page.evaluate(OPEN_FOLDS)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(BROKEN) == []
    assert page.evaluate(WRAPPED_ROWS) == []
    assert page.evaluate(SMALLEST_FIGURE_TEXT) >= 9.5
    if name in WITH_SLIDERS:
        assert figures_that_do_not_fit(page, 360, 560) == []
        assert figures_that_do_not_fit(page, 640, 360) == []
    if name in ENGLISH:  # a translation has the same frames
        assert page.evaluate(DEAD_SLIDERS) == []
    if name in WITH_CODE:
        copied_code.check(page, name.removesuffix(".html"), tmp_path)


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_pages_with_sliders_give_many_figures_to_measure(edition):
    pages = (article(edition + page) for page in having("explorable"))
    assert sum(len(page.select(".panels")) for page in pages) > 35


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_controls_of_the_header_are_large_and_on_one_line(turn_to, edition):
    page = turn_to(address(f"{edition}ch01/exercises/probability.html"), width=360)
    page.evaluate("scrollTo({top: 2000, behavior: 'instant'})")
    controls = page.locator(".bd-header-article :is(a, button):visible").all()
    boxes = sorted((c.bounding_box() for c in controls), key=lambda box: box["x"])
    assert len(boxes) >= 5
    edge = 0
    for box in boxes:
        assert box["x"] >= edge - 0.5
        assert box["width"] >= 32
        assert box["height"] >= 44
        edge = box["x"] + box["width"]
    assert edge <= 360


def test_the_link_to_the_solutions_says_that_it_downloads_a_notebook(turn_to):
    page = turn_to(address("ch01/exercises/probability.html"), width=360)
    page.get_by_role("button", name="Notebook").click()
    link = page.get_by_role("link", name="Download the notebook with solutions")
    box = link.bounding_box()
    assert 0 <= box["x"] <= 360 - box["width"]
    assert link.get_attribute("download").endswith("-solutions.ipynb")


def test_a_figure_in_a_meeting_is_saved_under_its_own_name(turn_to):
    name = next(n for n in ENGLISH if b'id="shown-explore' in path(n).read_bytes())
    page = turn_to(address(name), width=360)
    figure = page.locator("figure[id^=shown-]:has(.panels)").first
    own = figure.get_attribute("id").removeprefix("shown-")
    saved = figure.locator("a[download]").get_attribute("download")
    assert saved == f"prmlbook-en-{own}.svg"
