"""A study group's pages: the plan's balance, the worksheet and its notebook."""

import re
import unicodedata
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.helpers.browser import OPEN_FOLDS
from tests.helpers.built import (
    ANY,
    ENGLISH,
    address,
    article,
    code,
    notebook,
    phrase,
    sections,
)

FIRST = "ch01/meetings/1.html"
MEETINGS = [page for page in ENGLISH if "/meetings/" in page]

PLAN = "ch01/study-group.html"
SECTIONS = sections()
#: What a rehearsal can change.
STATE = """() => [...document.querySelectorAll('.meeting :is(.explorable, form)')].map(
    part => part.outerHTML + [...part.querySelectorAll('input')].map(
        input => [input.value, input.checked]))"""
#: How far the letters of each heading rise above its box, in pixels.
OVERSHOOT = """headings => headings.map(heading => {
    const pen = document.createElement('canvas').getContext('2d');
    const {fontWeight, fontSize, fontFamily} = getComputedStyle(heading);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const baseline = document.createElement('span');
    baseline.style.display = 'inline-block';
    heading.prepend(baseline);
    return pen.measureText(heading.textContent).actualBoundingBoxAscent
        - baseline.getBoundingClientRect().top + heading.getBoundingClientRect().top;
})"""


def minutes(element):
    counts = re.findall(r"(\d+) (h|min)\b", element.text)
    return sum(int(count) * {"h": 60, "min": 1}[unit] for count, unit in counts)


def own_time(section):
    return minutes(article(section).select_one(".reading-time"))


def sections_linked(element):
    names = [re.search(r"[\w-]+\.html|$", a["href"])[0] for a in element("a")]
    return [page for page in SECTIONS if page.removeprefix("ch01/") in names]


def reading(meeting):
    return article(meeting).select_one("#before-the-meeting p")


def printed(page):
    """The text of the page's PDF, without spaces or ligatures."""
    text = "".join(p.extract_text() for p in PdfReader(BytesIO(page.pdf())).pages)
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


def lay_out_for_print(page):
    page.emulate_media(media="print")
    # The printed copy, which has no controls, replaces the page a moment later.
    page.wait_for_function("!document.querySelector('.meeting-controls')")


def test_the_meetings_share_the_reading_and_the_slides_evenly():
    read = [sections_linked(reading(meeting)) for meeting in MEETINGS]
    assert sorted(section for part in read for section in part) == sorted(SECTIONS)
    times = [sum(map(own_time, part)) for part in read]
    assert times == [minutes(reading(meeting)) for meeting in MEETINGS]
    assert max(times) <= 2 * min(times)
    for meeting in MEETINGS:
        slides = ".agenda, figure:not(.statement *), .quick, .statement, .discussion"
        assert 13 <= len(article(meeting).select(slides)) <= 15, meeting


@pytest.mark.parametrize("meeting", MEETINGS)
def test_a_meeting_shows_only_the_main_line_of_its_own_reading(meeting):
    read = [article(section) for section in sections_linked(reading(meeting))]
    for part in article(meeting).select("figure:not(.statement *), .quick"):
        original = f"#{part['id'].removeprefix('shown-')}:not(.side-topic *)"
        assert any(section.select(original) for section in read), original
    for exercise in article(meeting).select(".exercise-info"):
        assert set(sections_linked(exercise)) & set(sections_linked(reading(meeting)))
    assert len(article(meeting).select(".how-to-lead li")) == 4


def test_the_route_of_three_meetings_covers_the_seven():
    covered = []
    route = article(PLAN).select("ol > li")
    for item in route:
        used = [f"ch01/{a['href']}" for a in item.select("a[href^='meetings/']")]
        assert minutes(item) == sum(minutes(reading(meeting)) for meeting in used)
        shown = [h.text for m in used for h in article(m).select(".statement h3")]
        for exercise in re.findall(r"Exercise 1\.\d+", item.text):
            assert any(title.startswith(f"{exercise}:") for title in shown)
        covered += used
    assert len(route) == 3 and covered == sorted(MEETINGS)


def test_the_agendas_fill_ninety_minutes_and_leave_no_exercise_out():
    named = set()
    for page in map(article, MEETINGS):
        times = [re.findall(r"\d+", row.td.text) for row in page.tbody("tr")]
        assert [start for start, _ in times] == ["0", *(end for _, end in times[:-1])]
        assert times[-1][1] == "90"
        titles = [part.h3.text.partition(":")[0] for part in page.select(".statement")]
        assert titles == re.findall(r"Exercise 1\.\d+", page.tbody.text)
        assert 2 <= len(titles) <= 4
        assert (
            page.select("figure") and page.select(".quick") and page.select(".leader")
        )
        named |= set(re.findall(r"Exercise 1\.(\d+)", page.text))
    assert named == {str(number) for number in range(1, 42)}


@pytest.mark.parametrize("page", sorted({*MEETINGS, ANY + FIRST}))
def test_neither_a_meeting_nor_its_notebook_holds_a_solution(page):
    assert not article(page).select(".solution, .exercise-hint, .checklist")
    name = page.removesuffix(".html")
    assert len(code(name)) == len(article(page).select(".statement"))
    assert all("..." in cell for cell in code(name))
    assert not any("<details>" in cell.source for cell in notebook(name).cells)


@pytest.mark.slow
def test_the_worksheet_has_room_to_write_and_no_answers_even_if_they_are_open(visit):
    page = visit(address(FIRST))
    slider = page.locator("#shown-fig-1-5 input")
    slider.press("End")
    assert page.locator("#shown-fig-1-5 output").inner_text() == "9"
    page.evaluate(OPEN_FOLDS)
    hidden = [phrase(e) for e in article(FIRST).select(".leader, .quick .quick-answer")]
    asked = [phrase(e) for e in article(FIRST).select(".discussion > p, .statement h3")]
    assert len(hidden) > 3 and len(asked) > 3
    assert all(words in page.locator("article").inner_text() for words in hidden)
    page.evaluate("() => { window.print = () => {} }")
    page.get_by_role("button", name="Print the leader’s copy").click()
    for_leader, worksheet = printed(page), printed(page)
    assert [w for w in asked + hidden if w.replace(" ", "") not in for_leader] == []
    assert [words for words in asked if words.replace(" ", "") not in worksheet] == []
    assert [words for words in hidden if words.replace(" ", "") in worksheet] == []
    lay_out_for_print(page)
    second = page.locator(".statement").last.bounding_box()
    last_line = page.locator(".statement .prompt").first.bounding_box()
    assert second["y"] - last_line["y"] - last_line["height"] > 200


@pytest.mark.slow
def test_a_rehearsal_is_not_printed_and_is_still_there_afterwards(visit):
    page = visit(address(FIRST))
    untouched = printed(page)
    start = page.evaluate(STATE)
    page.locator("#shown-fig-1-5 input").press("End")
    page.locator("#shown-explore-drag .handle").first.press("End")
    vote = page.locator("[data-question=fitting-compare-errors] input").nth(1)
    vote.check()
    vote.press("Enter")
    rehearsed, place = page.evaluate(STATE), page.evaluate("scrollY")
    assert sum(a != b for a, b in zip(start, rehearsed, strict=True)) == 3
    assert printed(page) == untouched
    assert page.evaluate(STATE) == rehearsed
    assert page.evaluate("scrollY") == place
    expect(vote).to_be_focused()

    page.reload()  # the vote is restored from the saved progress
    expect(vote).to_be_checked()
    page.locator(".meeting-controls .present").click()
    expect(page.locator(".stage .agenda")).to_be_visible()
    assert printed(page) == untouched
    expect(page.locator("#agenda > .agenda")).to_be_visible()


@pytest.mark.slow
def test_a_page_break_cannot_cut_the_top_off_a_korean_heading(visit):
    page = visit(address("ko/" + FIRST))
    lay_out_for_print(page)
    assert max(page.locator(".meeting :is(h1, h2, h3)").evaluate_all(OVERSHOOT)) < 0
