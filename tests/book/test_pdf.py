import os

import pytest
from pypdf import PdfReader

from tools import browser


@pytest.mark.skipif(
    not (browser.executable() or os.environ.get("CI")), reason=browser.HOW_TO_GET_IT
)
def test_the_pdf_has_contents_with_page_numbers_and_open_folds(book):
    book.write("apple", ":::{fold} Closed\nThe hidden step.\n:::")
    book.write("banana", "The last page.")
    result = book.make("pdf")
    assert result.returncode == 0, result.stdout
    reader = PdfReader(book.root / "_build/pdf/prmlbook-en.pdf")
    _, contents, apple, banana = (page.extract_text() for page in reader.pages)
    assert contents.split()[:5] == ["Contents", "apple", "3", "banana", "4"]
    assert "The hidden step." in apple
    assert "The last page." in banana
