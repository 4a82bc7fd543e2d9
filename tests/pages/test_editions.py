"""Each translated edition mirrors the English one."""

import copy
import posixpath
import re

import pytest

from _ext import editions
from _ext.editions import catalogues
from tests.helpers import BOOK
from tests.helpers.built import (
    ENGLISH,
    LANGUAGES,
    SOURCES,
    article,
    is_untranslated,
    need_korean,
    notebook,
    prose,
    soup,
)

TRANSLATIONS = LANGUAGES[1:]
TRANSLATED = [page for page in ENGLISH if editions.is_translated(page)]


def need_translation(page, language):
    if is_untranslated(page, language):
        pytest.skip(f"{page} has no catalogue for {language}: run `make translate`")


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_the_catalogues_are_complete_and_match_the_english(language):
    assert list(catalogues.TEMPLATES.glob("*.pot")), "run `make messages` first"
    problems = [
        problem
        for problem in catalogues.problems(language)
        if not is_untranslated(re.match(r"\w+/(.*?)\.po: ", problem)[1], language)
    ]
    assert not problems, "\n".join(["run `make translate`, then mend:", *problems])


def plain(text):
    """Drop what markup and typesetting change: spaces, emphasis and quotation marks."""
    return re.sub(r"[\s*`\\'\"‘’“”]", "", text)


def as_read(element):
    """The text of a block, with ◇ for each formula and computed number."""
    element = copy.copy(element)
    for generated in element.select(".kind, .caption-number, .headerlink"):
        generated.decompose()
    for computed in element.select(".tex, .value"):
        computed.replace_with("◇")
    return plain(element.text)


def as_written(translation):
    """A pattern for the same text, which leaves citations and bare links open."""
    code = r"`[^`]+`"
    forms = {
        r"\{cite\S*?\}" + code: "◆",
        r"\{(?:glue:num|glue:var|minutes)\}" + code: "◇",
        code: None,
        r"\$[^$]+\$": "◇",
        r"\[\]\([^)]+\)": "◆",
        r"\[(?=[^\[\]]+\]\()|\]\([^)]+\)": "",
    }
    shown = list(forms.values())
    text = re.sub(
        "|".join(f"({form})" for form in forms),
        lambda m: m[0] if shown[m.lastindex - 1] is None else shown[m.lastindex - 1],
        translation,
    )
    return re.compile(re.escape(plain(text)).replace("◆", ".+"))


@pytest.mark.parametrize("language", TRANSLATIONS)
@pytest.mark.parametrize("english", TRANSLATED)
def test_every_translated_entry_reaches_its_page_whole(english, language):
    need_translation(english, language)
    page = soup(f"{language}/{english}")
    blocks = "p, h1, h2, h3, summary, label, output, svg text, .readouts :is(span, b)"
    blocks += ", .explorable button"
    texts = {as_read(element) for element in page.select(blocks)}
    texts |= {plain(element["aria-label"]) for element in page.select(".panels")}
    texts |= {e["aria-label"].rpartition(" ")[0] for e in page.select(".handle")}
    for frames in page.select(".explorable script"):  # words of the other frames
        texts |= {plain(s) for s in re.findall(r'[>"]([^<>"]+)(?=[<"])', frames.string)}
    folder = editions.catalogue_folder(catalogues.BOOK, language)
    entries = catalogues.read(folder / english.replace(".html", ".po"))
    wanted = [entry.string for entry in entries if entry.id]
    assert wanted
    name = english.removesuffix(".html")
    # The text of an answer directive is in the notebook alone, as Markdown.
    answers = re.findall(
        r"(?ms)^([:`]{3})\{answer\}(.*?)^\1", SOURCES[name].read_text()
    )
    for entry in entries:
        if entry.id and any(entry.id in text.splitlines() for _, text in answers):
            wanted.remove(entry.string)
            cells = notebook(f"{language}/{name}").cells
            assert any(plain(entry.string) in plain(cell.source) for cell in cells)
    assert [t for t in wanted if not any(map(as_written(t).fullmatch, texts))] == []


@pytest.mark.parametrize("english", ENGLISH)
def test_a_page_and_its_translation_agree(english):
    pages = {language: editions.folder(language) + english for language in LANGUAGES}
    for language, page in pages.items():
        assert soup(page).html["lang"] == language
        alternates = {
            link["hreflang"]: posixpath.normpath(f"{page}/../{link['href']}")
            for link in soup(page).select("link[hreflang]")
        }
        assert alternates == pages
    # Translated words can change whether a formula has pieces, so take the whole one.
    symbols = "div.tex math:not([aria-hidden]) :is(mi, mn, mo)"
    for selector in (".value:not(.time)", symbols, "pre"):
        original, *translations = (
            sorted(e.text for e in article(p).select(selector)) for p in pages.values()
        )
        for translation in translations:
            assert translation == original


@pytest.mark.parametrize(
    "page",
    [p for p in TRANSLATED if not p.startswith(("api/", "glossary", "references"))],
)
def test_no_english_sentence_is_left_in_korean(page):
    need_korean()
    need_translation(page, "ko")

    def lists_an_addition(block):
        links = (a["href"].partition("#")[0] for a in block("a", href=True))
        pages = (posixpath.normpath(f"{page}/../{link}") for link in links)
        return any(is_untranslated(linked, "ko") for linked in pages)

    korean = article(f"ko/{page}")
    blocks = korean.select("p, h1, h2, h3, summary, label, text")
    texts = [prose(block) for block in blocks if not lists_an_addition(block)]
    texts += [e["aria-label"] for e in korean.select(".panels")]
    left = [t for t in texts if re.search("[a-z]{3,} [a-z]{2,} [a-z]{2,}", t)]
    assert [text for text in left if not re.search("[가-힣]", text)] == []


def test_the_korean_terms_are_the_standard_ones():
    need_korean()
    files = editions.catalogue_folder(BOOK, "ko").rglob("*.po")
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    for right, wrong in [("정규분포", "표준분포"), ("과소적합", "부적합")]:
        assert right in text
        assert wrong not in text
