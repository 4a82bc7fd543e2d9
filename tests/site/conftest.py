import os

import pytest

from _ext.output import browser as chromium


@pytest.fixture(scope="session")
def browser():
    if not chromium.executable():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.HOW_TO_GET_IT)
    with chromium.chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Open an address. The test fails on any outside request or console error."""
    contexts, faults = [], []

    def open_page(url, *, width=1400, **options):
        viewport = {"width": width, "height": 900}
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(120_000)
        home = url.partition("/prml/")[0] if url.startswith("http") else "file:"

        def on_request(request):
            if not request.url.startswith((home, "data:", "blob:")):
                faults.append(f"outside request: {request.url}")

        page.on("request", on_request)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: m.type == "error" and faults.append(m.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
