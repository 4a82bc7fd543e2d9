"""The Makefile, on a tiny book in a copy of the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from pypdf import PdfReader

from _ext.site import browser
from tests.helpers import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def make(book):
    skip = shutil.ignore_patterns("__pycache__")
    for folder in ("src", "book/_ext"):
        shutil.copytree(ROOT / folder, book.root / folder, ignore=skip)
    top = "Makefile conf.py requirements.txt pyproject.toml README.md LICENSE"
    for name in (*top.split(), "package-lock.json", "book/references.bib"):
        shutil.copy(ROOT / name, book.root / name)
    (book.root / ".venv").symlink_to(sys.prefix)
    (book.root / "_build").mkdir()
    for downloaded in ("node_modules", "_build/python"):
        (book.root / downloaded).symlink_to(ROOT / downloaded)
    environment = {k: v for k, v in os.environ.items() if not k.startswith("MAKE")}

    def run(*arguments):
        command = ["make", "READY=", "NODE_READY=", *arguments]
        result = subprocess.run(
            command, cwd=book.root, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run


def test_an_edit_of_the_package_runs_the_pages_that_use_it_once(book, make):
    cell = "from prmlbook import notebook, probe\nnotebook.glue(value=probe.VALUE)"
    book.write("user", "{glue:num}`value`", cell=cell)
    book.write("other", "", cell="x = 1")
    book.translate("user", {})
    for value, runs in [("1", 2), ("22", 1)]:
        (book.root / "src/prmlbook/probe.py").write_text(f"VALUE = {value}")
        assert make("html").count("Ran ") == runs
        assert book.article("user").p.text == book.article("ko/user").p.text == value


@pytest.mark.skipif(
    not (browser.executable() or os.environ.get("CI")), reason=browser.how_to_get_it()
)
def test_the_pdf_has_contents_with_page_numbers_and_open_folds(book, make):
    book.write("apple", ":::{fold} Closed\nThe hidden step.\n:::")
    book.write("banana", "The last page.")
    (book.source / "meetings").mkdir()
    book.write("meetings/one", "Left out.")
    with (book.source / "apple.md").open("a") as page:
        page.write("\n```{toctree}\nmeetings/one\n```\n")
    make("pdf")
    assert 'href="../prmlbook-en.pdf"' in book.path("meetings/one").read_text()
    assert PdfReader(book.root / "_build/html/prmlbook-en.pdf").pages
    reader = PdfReader(book.root / "_build/pdf/prmlbook-en.pdf")
    title, _, contents, apple, banana = (page.extract_text() for page in reader.pages)
    assert contents.split() == ["3", "Contents", "apple", "4", "banana", "5"]
    assert title.startswith("Tiny"), "and no page number"
    assert "The hidden step." in apple
    assert "The last page." in banana
