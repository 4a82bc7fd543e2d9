"""The site that `make html` built. `make check` leaves out the files that import this.

The editions are those of ``book/_locale``. In a fork that has removed the Korean one, a
test is skipped when it asks for a Korean page.
"""

import gc
import re
import tomllib
from functools import cache

import nbformat
import pytest
from bs4 import BeautifulSoup

from _ext import editions
from tests.helpers import BOOK, ROOT

SITE = ROOT / "_build/html"
SOURCES = {
    file.relative_to(BOOK).with_suffix("").as_posix(): file
    for file in sorted(BOOK.rglob("*.md"))
    if ".ipynb_checkpoints" not in file.parts
}
ENGLISH = [f"{name}.html" for name in SOURCES]
LANGUAGES = editions.languages(BOOK)
#: How the addresses of each edition start: "" and "ko/".
EDITIONS = [editions.folder(language) for language in LANGUAGES]
#: The edition for a test that needs only one: a translation, if there is any.
ANY = EDITIONS[-1]
PAGES = [edition + page for edition in EDITIONS for page in ENGLISH]
KOREAN = [page for page in PAGES if page.startswith("ko/")]
RELEASED = tomllib.loads((ROOT / "tests/released.toml").read_text(encoding="utf-8"))


def is_untranslated(page, language):
    """Tell whether a page is an addition that has no catalogue yet, as in a fork."""
    name = page.removesuffix(".html")
    catalogue = editions.catalogue_folder(BOOK, language) / f"{name}.po"
    return name in SOURCES.keys() - RELEASED["pages"] and not catalogue.exists()


def need_korean():
    if not KOREAN:
        pytest.skip("the book has no Korean edition")


def need_edition_of(url):
    if "/ko/" in "/" + url.removeprefix(SITE.as_uri()):
        need_korean()


def path(name):
    need_edition_of(name)
    return SITE / name


def address(page):
    return path(page).as_uri()


def having(name):
    """The English pages whose article has an element of this class.

    It searches the text, because every process would take seconds to parse the pages.
    """
    attribute = re.compile(rf'class="(?:[^"]* )?{name}[ "]')
    return [page for page in ENGLISH if attribute.search(_article_html(page))]


@cache
def _article_html(page):
    html = path(page).read_text(encoding="utf-8")
    return html[html.index("<article") : html.rindex("</article>")]


def sections():
    """The 19 pages that teach Chapter 1."""
    return [page for page in having("reading-time") if page.startswith("ch01/")]


@cache
def soup(page):
    parsed = BeautifulSoup(path(page).read_bytes(), "html.parser")
    gc.freeze()  # it stays in the cache, so no later collection need walk through it
    return parsed


def article(page):
    return soup(page).select_one("article.bd-article")


@cache
def notebook(name):
    found = nbformat.read(path(f"{name}.ipynb"), as_version=4)
    nbformat.validate(found)
    return found


def code(name):
    """A notebook's code, less the cell that installs the package from the site."""
    cells = (cell for cell in notebook(name).cells[1:] if cell.cell_type == "code")
    return [cell.source for cell in cells]


def prose(element):
    """The text that a reader reads as words: no code, maths or figure data."""
    skip = {"pre", "code", "dt", "math", "script", "style"}
    return "".join(
        text
        for text in element.find_all(string=True)
        if not any(parent.name in skip for parent in text.parents)
    )


def phrase(element):
    """The longest run of plain words in an element, for a test to look for."""
    runs = (
        run
        for text in element.find_all(string=True)
        if not text.find_parent(["math", "svg", "pre", "code", "summary"])
        for run in re.findall(r"\b[A-Za-z]+(?: [A-Za-z]+)+\b(?![-’'])", text)
    )
    return max(runs, key=len)
