"""Answering in the page, and the progress that this leaves."""

import json
import re

import pytest
from playwright.sync_api import expect

from prmlbook import exercises
from prmlbook.exercises._bank import QUESTIONS
from tests.helpers.built import ANY, ENGLISH, address, article, phrase, sections

pytestmark = pytest.mark.slow

INFORMATION = "ch01/exercises/mutual-information.html"
PROBABILITY = "ch01/exercises/probability.html"
LIST = "ch01/exercises/index.html"
SECTIONS = sections()
#: As the first release that kept progress stored it. Every later one must read this.
FORMAT_1 = {
    "version": 1,
    "answers": {
        "1.3a": {"entry": "17/50", "marked": True, "solved": True},
        "1.3b": {"entry": "0.", "marked": False, "solved": True},
        "1.1-proof": {"entry": "0,2", "marked": False, "solved": False},
    },
}
TO_THE_FOOT = "e => e.scrollIntoView({behavior: 'instant', block: 'end'})"
STORE = "text => localStorage.setItem('prmlbook-progress', text)"
STORED = "localStorage.getItem('prmlbook-progress')"


def form(page, key):
    return page.locator(f'form[data-question="{key}"]')


def answer(page, key, text):
    form(page, key).get_by_role("textbox").fill(text)
    page.keyboard.press("Enter")
    return form(page, key).get_attribute("data-verdict")


def says(page, key):
    return form(page, key).get_by_role("status").inner_text()


def listed(page, number):
    return page.locator(f'.exercise-list li:has(a[href$="#exercise-1-{number}"])')


def test_every_exercise_with_a_checkable_answer_has_a_box_and_keys_are_unique():
    pages = [page for page in ENGLISH if "/meetings/" not in page]
    keys = [f["data-question"] for p in pages for f in article(p).select(".question")]
    assert len(keys) == len(set(keys))
    boxed = {key.rstrip("abcdefgh") for key in keys}
    assert boxed >= {key.rstrip("abcdefgh") for key in QUESTIONS}
    copied = "1.1a 1.1b 1.7 1.13 1.15 1.16a 1.18a 1.18b 1.19a"
    assert not set(keys) & set(copied.split())


def test_sections_ask_and_harder_exercises_hint_in_steps():
    assert len(SECTIONS) == 19
    for page in SECTIONS:
        main_line = article(page).select("form.quick:not(.side-topic *)")
        assert 2 <= len(main_line) <= 4, page
    chapter = [page for page in ENGLISH if not re.match(r"ch(?!01)", page)]
    for figure in (f for page in chapter for f in article(page).select(".explore")):
        assert figure.select(".legend > .quick-answer:not([open]) p"), figure["id"]
    for page in chapter:
        for exercise in article(page).select("section[id^=exercise-1-]"):
            if "★★" in exercise.select_one(".exercise-info").text:
                assert exercise.select(".exercise-hint .exercise-hint"), exercise["id"]


def test_the_page_marks_as_python_does_and_says_why(visit):
    page = visit(address(INFORMATION), width=360, has_touch=True)
    for text, verdict, words in [
        ("0.6365", "right", "Right"),
        ("0.64", "close", "more digits"),
        ("0.92", "wrong", "bits"),
        ("0.65", "wrong", "Not yet"),
    ]:
        assert answer(page, "1.39a", text) == verdict
        assert words in says(page, "1.39a")
        assert words in exercises.check("1.39a", float(text)).message
    assert "bits" not in says(page, "1.39a")
    assert answer(page, "1.39a", "0.6365 nats") == "right"
    assert answer(page, "1.39a", "0.6365 bits") == "unreadable"
    assert "“nats”" in says(page, "1.39a")
    assert answer(page, "1.39a", "1/2pi") == "wrong"
    assert "brackets" in says(page, "1.39a")
    assert answer(page, "1.39a", "ln 3 − 2/3 ln 2") == "right"
    expect(form(page, "1.39a").locator(".reading mfrac")).to_have_text("23")
    assert answer(page, "1.39a", "2 <img src=x onerror=alert(1)>") == "unreadable"
    expect(form(page, "1.39a").locator("mark")).to_have_text("<")
    form(page, "1.39a").get_by_role("textbox").fill("1" * 10**6)
    form(page, "1.39a").get_by_role("button").evaluate(TO_THE_FOOT)
    form(page, "1.39a").get_by_role("button").tap()
    expect(form(page, "1.39a").get_by_role("status")).to_be_in_viewport(ratio=1)
    assert "300 characters" in says(page, "1.39a")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_formula_is_marked_in_korean_with_the_symbols_offered(visit):
    page = visit(address("ko/ch01/exercises/entropy.html"))
    expect(form(page, "1.30")).to_contain_text("μ (mu), σ (sigma), m, s")
    assert answer(page, "1.30", "ln(s/σ) + (σ² + (mu-m)**2)/(2s^2) - 1/2") == "right"
    assert answer(page, "1.30", "ln(s/σ) + (σ² + (mu-m)**2)/(2s^2)") == "wrong"
    assert "상수" in says(page, "1.30")


def test_each_wrong_choice_has_its_own_explanation(visit):
    page = visit(address("ch01/reject-option.html"))
    question, seen = form(page, "reject-nothing"), {}
    question.get_by_role("button").click()
    assert "Choose" in says(page, "reject-nothing")
    for label in question.locator("label").all():
        label.click()
        assert says(page, "reject-nothing") == ""
        question.get_by_role("button").click()
        seen[says(page, "reject-nothing")] = question.get_attribute("data-verdict")
    assert sorted(seen.values()) == ["right"] + ["wrong"] * (len(seen) - 1)
    assert len(seen) == question.locator("label").count()
    expect(question.locator("details p").last).to_be_visible()


def test_progress_survives_a_reload_and_the_language(visit):
    page = visit(address(PROBABILITY))
    assert answer(page, "1.3a", "34%") == "right"
    form(page, "1.3b").get_by_role("textbox").fill("1/")
    if ANY:
        page.locator(".language-switch").last.click()
        page.wait_for_url(f"**/{ANY}**")
    page.reload()
    expect(form(page, "1.3a")).to_have_attribute("data-verdict", "right")
    expect(form(page, "1.3b").get_by_role("textbox")).to_have_value("1/")
    assert answer(page, "1.3b", "1/2") == "right"
    assert answer(page, "1.3b", "0.9") == "wrong"  # and it stays solved
    proof = page.locator("#exercise-1-1 details.checklist")
    proof.locator("> summary").click()
    for box in proof.get_by_role("checkbox").all():
        box.check()

    page.goto(address(LIST))
    title = article(PROBABILITY).select_one("#exercise-1-3 h2").text.rstrip("#")
    expect(listed(page, 3)).to_have_text(f"★★☆{title}Done")
    expect(listed(page, 1)).to_contain_text("1 of 2 parts")
    page.get_by_role("link", name="progress page").click()
    expect(page.locator('[data-parts="1.3a 1.3b"]')).to_have_text("Right")


def test_the_first_format_opens_whole_and_rubbish_does_no_harm(visit):
    page = visit(address(PROBABILITY))
    page.evaluate(STORE, json.dumps(FORMAT_1))
    page.reload()
    expect(form(page, "1.3a")).to_have_attribute("data-verdict", "right")
    expect(form(page, "1.3b").get_by_role("textbox")).to_have_value("0.")
    ticks = page.locator('[data-checklist="1.1-proof"] :checked')
    assert ticks.evaluate_all("all => all.map(box => box.value)") == ["0", "2"]

    odd = {"version": 1, "answers": {"1.3a": None, "1.3b": {"entry": 7}}}
    later = json.dumps({"version": 3, "answers": "of a later release"})
    for text in ["{", "null", json.dumps(odd), later]:
        page.evaluate(STORE, text)
        page.reload()
        assert answer(page, "1.3a", "0.34") == "right"
        assert page.evaluate(STORED) == text


def test_answers_are_marked_when_storage_is_blocked(browser):
    page = browser.new_page()
    page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, {get() { throw new Error("blocked"); }})""")
    page.goto(address(PROBABILITY))
    assert answer(page, "1.3a", "0.34") == "right"
    expect(form(page, "1.3a").get_by_role("alert")).to_contain_text("Not saved")
    page.close()


def test_without_javascript_and_in_print_a_question_is_plain_text(visit):
    printed = visit(address("ch01/reject-option.html"))
    printed.emulate_media(media="print")
    choices = article("ch01/reject-option.html").find(id="question-reject-nothing").ol
    for page in printed, visit(printed.url, java_script_enabled=False):
        expect(form(page, "reject-nothing")).to_be_visible()
        assert phrase(choices) in form(page, "reject-nothing").inner_text()
        assert (
            page.locator(".question :is(input, button, .advice):visible").count() == 0
        )
