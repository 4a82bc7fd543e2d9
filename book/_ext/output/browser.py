"""Drive the Chromium on PATH."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
HOW_TO_GET_IT = (
    "Chromium is not on PATH: install it, for example with `apt install chromium`"
)


def executable() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def chromium(*switches: str) -> Iterator[Browser]:
    if not executable():
        raise SystemExit(HOW_TO_GET_IT)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable(), args=switches)
