"""The chapter's questions with "Try another"."""

import json

import pytest

from _ext import editions
from tests.helpers.built import LANGUAGES, SITE, article, sections

SECTIONS = sections()


def forms(page):
    return article(page).select("form[data-question]:has([data-action=another])")


def versions(form, language):
    path = SITE / editions.folder(language) / "_static" / form["data-versions-src"]
    return json.loads(path.read_text().partition(" = ")[2].rstrip(";\n"))


def test_forty_questions_in_all_nineteen_sections_offer_another():
    counts = {page: len(forms(page)) for page in SECTIONS}
    assert len(counts) == 19
    assert [page for page, count in counts.items() if not count] == []
    assert sum(counts.values()) >= 40


@pytest.mark.parametrize("page", SECTIONS)
def test_each_version_fits_its_form_and_shows_the_answer_that_it_accepts(page):
    ids = []
    for language in LANGUAGES:
        ids.append([])
        for form in forms(editions.folder(language) + page):
            slots, found = form.select(".varies"), versions(form, language)
            ids[-1].append([version["id"] for version in found])
            assert len(set(ids[-1][-1])) == int(form["data-versions"]) >= 12
            first = [s if isinstance(s, str) else s[0] for s in found[0]["slots"]]
            assert first == [slot.get("data-tex", slot.text) for slot in slots]
            head = form.select_one(".quick-answer .varies")
            place = [slot is head for slot in slots].index(True)
            for version in found:
                [[value, margin]] = version["marking"]["rules"][0]["values"]
                shown = float(version["slots"][place].replace("−", "-"))
                assert abs(shown - value) <= margin
                if "0 and 1" in form.text or "0 to 1" in form.text:
                    assert 0 < value < 1
    assert all(edition == ids[0] for edition in ids)
