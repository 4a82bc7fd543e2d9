"""Which pages are read, written and deleted after an edit."""

import os
import shutil
import zipfile

from tests.helpers.tiny_book import report

SECTION = """\
The **mode** is a word.

$$
x = 1
$$ (eq-1-5)

:::{erratum} A sign
It is plus.
:::

:::{question} which
:right: 1
Choose.

- One.

  Why.
- Two.

  Why not.
:::

## Exercise 1.1: Sums

```{exercise} 1.1
:difficulty: 1
```

Add them.

```{solution}
```

Solved.
"""
OTHERS = {
    "citing": "By (1.5).",
    "errata": "```{gather} errata\n```",
    "exercises": "```{gather} exercises\n```",
    "glossary": "```{terms}\nmode\nThe peak.\n```",
    "meeting": "```{borrow}\nquestion-which\n```",
    "plan": "It takes {minutes}`1.1`.",
}
#: An edit of the section, and the other pages that show what it changes.
EDITS = [
    ("a word", "a noun", ""),
    ("It is plus", "It is minus", "errata"),
    ("Choose.", "Choose one.", "meeting"),
    (":difficulty: 1", ":difficulty: 2", "exercises"),
    ("The **mode**", "A new paragraph.\n\nThe **mode**", "glossary"),
    ("a noun", "a noun" + " and more" * 500, "plan"),
    ("# 1.1 Curves", "# 1.1 Fits", " ".join(OTHERS)),  # the sidebar
]


def edit(book, page, old, new):
    path = book.source / f"{page}.md"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def site(book):
    """The pages, their notebooks and previews, and the search index."""
    folder = book.path("index").parent
    files = (f for f in folder.rglob("*") if f.suffix in (".html", ".ipynb", ".js"))
    return {f.relative_to(folder).as_posix(): f.read_bytes() for f in files}


def test_an_edit_writes_only_the_pages_that_it_affects(book):
    book.write("ch01/a", SECTION, title="1.1 Curves")
    for name, text in OTHERS.items():
        book.write(name, text)
    book.build()
    for old, new, affected in EDITS:
        edit(book, "ch01/a", old, new)
        pages = ["index", "ch01/a", *OTHERS]
        before = {page: book.path(page).stat().st_mtime_ns for page in pages}
        book.build()
        written = {p for p in pages if book.path(p).stat().st_mtime_ns != before[p]}
        # Sphinx also writes the page whose toctree lists an edited one.
        assert written == {"ch01/a", "index", *affected.split()}, old
        if old == EDITS[-2][0]:  # the last edit of only some pages
            piecemeal = site(book)
            shutil.rmtree(book.root / "_build")
            book.build()
            assert site(book) == piecemeal


def test_an_edit_that_breaks_a_link_on_an_unedited_page_fails_until_mended(book):
    book.write("ch01/a", f"(label)=\n## Part\n\n{SECTION}", title="1.1 Curves")
    for name, text in (OTHERS | {"linking": "[There](#label)."}).items():
        book.write(name, text)
    book.build()
    for old, new, page, cause in [
        ("(label)=", "(other)=", "linking", "label"),
        ("{question} which", "{question} what", "meeting", "question-which"),
        ("**mode**", "*mode*", "glossary", "no chapter explains"),
    ]:
        edit(book, "ch01/a", old, new)
        for _ in range(2):
            assert cause in report(book.errors(), page)
        edit(book, "ch01/a", new, old)
        book.build()
    (book.source / "ch01/a.md").unlink()
    errors = book.errors()
    assert all(report(errors, page) for page in ("linking", "meeting", "plan"))


def test_nothing_of_a_renamed_or_deleted_page_stays_in_the_site(book):
    def files(stem):
        folder = book.path("index").parent
        with zipfile.ZipFile(folder / "prmlbook-notebooks.zip") as archive:
            names = [*site(book), *archive.namelist()]
        return [name.replace(stem, "*") for name in sorted(names) if stem in name]

    book.write("apple", SECTION, title="1.1 Curves")
    book.build()
    written = files("apple")
    assert {"*.html", "*-solutions.ipynb", "*.previews/eq-1-5.js"} < set(written)
    (book.source / "apple.md").rename(book.source / "banana.md")
    book.build()
    assert (files("apple"), files("banana")) == ([], written)
    (book.source / "banana.md").unlink()
    book.build("doctest")  # another builder sees the deletion first
    book.build()
    assert files("banana") == []
    assert not any(b"banana" in content for content in site(book).values())


def test_an_older_copy_of_a_page_or_a_catalogue_is_built_despite_its_date(book):
    page = book.source / "page.md"
    catalogue = book.source / "_locale/fr/LC_MESSAGES/page.po"
    for english, french, date in [("New.", "Neuf.", 1.5e9), ("Old.", "Vieux.", 1e9)]:
        book.write("page", f"{english}\n\nText.")
        os.utime(page, (date, date))
        book.translate("page", {"Text.": french}, language="fr")
        os.utime(catalogue, (date, date))
        book.build(language="fr")
        assert [p.text for p in book.article("fr/page")("p")] == [english, french]


def test_with_nothing_changed_no_edition_reads_or_writes_a_page(book):
    def times():
        patterns = ("*/doctrees/*.doctree", "html/**/page.html")
        files = [f for p in patterns for f in (book.root / "_build").glob(p)]
        return {file: file.stat().st_mtime_ns for file in files}

    (book.source / "included.txt").write_text("Included.")
    book.write("page", "Words.\n\n```{include} included.txt\n```", cell="x = 1")
    book.translate("page", {"Words.": "낱말."})
    assert book.build() + book.build(language="ko") == ["page"]
    before = times()
    assert book.build() + book.build(language="ko") == []
    assert times() == before
    assert len(before) == 6

    book.path("page").unlink()
    book.build()
    assert "Words." in book.article("page").text


def test_an_older_copy_of_an_included_file_is_built_despite_its_date(book):
    included = book.source / "included.txt"
    book.write("page", "```{include} included.txt\n```")
    for text, date in [("New.", 1.5e9), ("Old.", 1e9)]:
        included.write_text(text)
        os.utime(included, (date, date))
        book.build()
        assert book.article("page").p.text == text
