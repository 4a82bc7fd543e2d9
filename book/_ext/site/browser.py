"""Find and drive Chromium or Google Chrome."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
#: Chromium with no tabs or toolbar. It loads the same pages with less work.
SHELL = "chromium-headless-shell"
#: macOS keeps a program in a folder of applications, and not on PATH.
MAC_FOLDERS = ("/Applications", "~/Applications")
MAC_NAMES = ("Chromium", "Google Chrome")


def executable(*, prefer_shell: bool = False) -> str | None:
    """Return the browser that the variable CHROME names, or else the first found."""
    applications = (
        os.path.expanduser(f"{folder}/{name}.app/Contents/MacOS/{name}")
        for folder in MAC_FOLDERS
        for name in MAC_NAMES
    )
    commands = (SHELL, *COMMANDS) if prefer_shell else COMMANDS
    chosen = os.environ.get("CHROME")
    candidates = [chosen] if chosen else [*commands, *applications]
    return next(filter(None, map(shutil.which, candidates)), None)


def how_to_get_it() -> str:
    if chosen := os.environ.get("CHROME"):
        return f"CHROME is set to {chosen!r}, which is not a program"
    on_mac = sys.platform == "darwin"
    advice = "install Google Chrome" if on_mac else "run `apt install chromium`"
    return f"Chromium was not found: {advice}, or set CHROME to the browser's path"


@contextmanager
def chromium(*switches: str, prefer_shell: bool = False) -> Iterator[Browser]:
    if not (path := executable(prefer_shell=prefer_shell)):
        raise SystemExit(how_to_get_it())
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=switches)
