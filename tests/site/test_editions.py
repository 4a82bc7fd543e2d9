"""The Korean edition mirrors the English one."""

import posixpath
import re

import pytest
from built import ENGLISH, article, prose, soup

from tools import catalogues


def test_the_catalogues_are_complete_and_match_the_english():
    assert list(catalogues.TEMPLATES.glob("*.pot")), "run `make messages` first"
    problems = list(catalogues.problems())
    assert not problems, "\n".join(["run `make translate`, then mend:", *problems])


@pytest.mark.parametrize("english", ENGLISH)
def test_a_page_and_its_translation_agree(english):
    pages = {"en": english, "ko": f"ko/{english}"}
    for language, page in pages.items():
        assert soup(page).html["lang"] == language
        alternates = {
            link["hreflang"]: posixpath.normpath(f"{page}/../{link['href']}")
            for link in soup(page).select("link[hreflang]")
        }
        assert alternates == pages
    for selector in (".value", "div.tex :is(mi, mn, mo)", "pre"):
        en, ko = (
            sorted(e.text for e in article(p).select(selector)) for p in pages.values()
        )
        assert en == ko


@pytest.mark.parametrize(
    "page", [p for p in ENGLISH if not p.startswith(("api/", "glossary", "references"))]
)
def test_no_english_sentence_is_left(page):
    korean = article(f"ko/{page}")
    texts = [prose(e) for e in korean.select("p, h1, h2, h3, summary, label, text")]
    texts += [e["aria-label"] for e in korean.select(".panels")]
    left = [t for t in texts if re.search("[a-z]{3,} [a-z]{2,} [a-z]{2,}", t)]
    assert [text for text in left if not re.search("[가-힣]", text)] == []
