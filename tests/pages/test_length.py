"""The main line stays short, as a reader on a phone meets it."""

import pytest

from tests.helpers.built import EDITIONS, address, article, sections

WIDTH, HEIGHT = 390, 844
SECTIONS = sections()


def on_a_phone(turn_to, page):
    tab = turn_to(address(page), width=WIDTH)
    tab.evaluate("document.fonts.ready")
    return tab


def test_the_sections_fit_in_their_screens(turn_to):
    height = "document.documentElement.scrollHeight"
    screens = {
        page: on_a_phone(turn_to, page).evaluate(height) / HEIGHT for page in SECTIONS
    }
    assert len(screens) == 19
    assert {page: count for page, count in screens.items() if count > 20} == {}
    assert sum(screens.values()) <= 220


@pytest.mark.parametrize("page", SECTIONS)
def test_a_section_has_one_change_to_try_and_points_to_remember(page):
    for box in (".try", ".remember"):
        (found,) = article(page).select(box)
        assert not found.find_parent("details")


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_first_screen_has_the_start_button_and_the_slider(turn_to, edition):
    tab = on_a_phone(turn_to, f"{edition}index.html")
    for control in (".start a", "input[type=range]"):
        box = tab.locator(control).first.bounding_box()
        assert box["y"] + box["height"] < HEIGHT
