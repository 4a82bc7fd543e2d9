"""The site as a reader meets it in Chromium."""

from functools import partial

import pytest
from playwright.sync_api import expect

from prmlbook import curves, datasets
from tests.helpers.browser import OPEN_FOLDS, serious_faults
from tests.helpers.built import (
    ANY,
    EDITIONS,
    ENGLISH,
    SITE,
    address,
    article,
    need_korean,
)

pytestmark = pytest.mark.slow

END_TRANSITIONS = "document.getAnimations().forEach(each => each.finish())"
# Removes each block that has only kinds of element that were met before.
DROP_REPEATS = """(met) => {
    const seen = new Set(met), inDrawing = 'svg *, math *';
    const blocks = 'article :is(section, details) > :not(section, summary, h1, h2, h3)';
    for (const block of document.querySelectorAll(blocks)) {
        const known = seen.size, place = block.parentElement.className;
        for (const e of [block, ...block.querySelectorAll(`:not(${inDrawing})`)]) {
            seen.add(`${place} ${e.tagName} ${e.getAttribute('class')}`);
        }
        if (seen.size == known) block.remove();
    }
    return [...seen];
}"""


def kinds_of_markup(name):
    """Each kind of element on a page, outside the drawings."""

    def kind(element):
        return (element.name, *sorted(element.get("class", [])))

    def inside(element):
        for child in element.find_all(True, recursive=False):
            yield child
            if child.name not in ("svg", "math"):
                yield from inside(child)

    return set(map(kind, inside(article(name))))


def pages_that_show_every_kind():
    """A few pages that between them hold all the markup of the book."""
    left, chosen = {name: kinds_of_markup(name) for name in ENGLISH}, []
    while any(left.values()):
        name = max(left, key=lambda name: len(left[name]))
        chosen.append(name)
        left = {other: kinds - left[name] for other, kinds in left.items()}
    return chosen


def test_axe_finds_nothing_serious_light_on_a_desk_or_dark_on_a_phone(visit):
    page, met = visit("about:blank"), []
    whole = ["ch01/reject-option.html", "search.html", f"{ANY}index.html"]
    for name in [*pages_that_show_every_kind(), *whole]:
        page.goto(address(name))
        met = page.evaluate(DROP_REPEATS, met if name in ENGLISH else [])
        page.evaluate(OPEN_FOLDS)
        # What surrounds the article is alike on every page of an edition.
        within = "html" if name in whole else "article"
        for theme, width in [("dark", 360), ("light", 1400)]:
            page.set_viewport_size({"width": width, "height": 900})
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            page.evaluate(END_TRANSITIONS)
            assert serious_faults(page, within) == [], (name, theme)


@pytest.mark.parametrize("edition", EDITIONS)
def test_shown_values_are_the_packages_by_keyboard_mouse_and_touch(visit, edition):
    x, t = datasets.bishop_points()
    page = visit(address(f"{edition}ch01/curve-fitting.html"), has_touch=True)
    figure = page.locator("#fig-1-5")
    slider = figure.locator("input")
    width = slider.bounding_box()["width"]
    for degree, move in [
        (4, partial(slider.press, "ArrowRight")),
        (0, partial(slider.click, position={"x": 3, "y": 15})),
        (9, partial(slider.tap, position={"x": width - 3, "y": 15})),
    ]:
        move()
        error = curves.rms_error(curves.fit_polynomial(x, t, degree).predict(x), t)
        assert figure.locator("output").inner_text() == str(degree)
        assert figure.locator(".readouts b").first.inner_text() == f"{error:.3f}"


def test_without_javascript_the_opening_frame_shows(visit):
    page = visit(address("ch01/curve-fitting.html"), java_script_enabled=False)
    figure = page.locator("#fig-1-5")
    assert figure.locator("svg").first.is_visible()
    assert figure.locator("output").inner_text() == "3"
    assert figure.locator("input").is_disabled()


def test_a_dark_reader_gets_dark_before_the_body_is_parsed(visit):
    page = visit(address("index.html"), color_scheme="dark")
    page.add_init_script("""new MutationObserver(() => {
        if (document.body) window.opening ??= document.documentElement.dataset.theme;
    }).observe(document, {childList: true, subtree: true})""")
    page.evaluate("localStorage.clear()")  # a first visit, with nothing remembered
    page.reload()
    assert page.evaluate("opening") == "dark"


def test_icons_come_from_the_font_and_leave_the_search_box_clear(visit):
    page = visit(address("search.html"))
    assert page.locator("script[src*=fontawesome]").count() == 0
    loaded = """async () => [...await document.fonts.ready]
        .filter(font => font.status == "loaded").map(font => font.family).join()"""
    assert "Font Awesome" in page.evaluate(loaded)
    icon, box = (
        page.locator(f".bd-search-container form {tag}").bounding_box()
        for tag in ("i", "input")
    )
    assert icon["x"] + icon["width"] <= box["x"]


def test_the_theme_measures_no_code_in_a_closed_fold(turn_to):
    """Measuring it would lay out every solution while the page loads."""
    page = turn_to(address("ch01/exercises/dimensionality.html"), width=1400)
    measured = "article details:not([open]) pre[tabindex]"
    assert page.locator("article details:not([open]) pre").count()
    assert page.locator(measured).count() == 0


def test_a_link_into_a_closed_solution_opens_it(visit):
    page = visit(address("ch01/exercises/dimensionality.html") + "#eq-1-149")
    expect(page.locator("details.solution #eq-1-149")).to_be_in_viewport(timeout=30_000)


def test_the_language_switch_works_from_a_file_and_under_a_sub_path(visit, serve):
    need_korean()
    for root in (SITE.as_uri(), serve(SITE)):
        page = visit(f"{root}/ch01/gaussian.html")
        for target in ("ko/ch01/gaussian.html", "ch01/gaussian.html"):
            page.locator(".language-switch").click()
            page.wait_for_url(f"{root}/{target}")
            keeps_words = page.locator("article p").first.evaluate(
                "p => getComputedStyle(p).wordBreak == 'keep-all'"
            )
            assert keeps_words == target.startswith("ko/")
