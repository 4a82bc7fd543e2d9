"""Open pages in Chromium, and audit them."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe

from _ext.site import browser as chromium
from tests.helpers.built import need_edition_of

FEATURES_OFF = [
    # Each new window would spend a second loading the address bar's hidden pages.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    # This list replaces Playwright's, so it repeats what would call out to the network
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints",
    "HttpsUpgrades,PreconnectToSearch",
    # and what would upset a driven page.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
    "PaintHolding,SuppressFullscreenFromUnfocusedView",
]
SWITCHES = [
    f"--disable-features={','.join(FEATURES_OFF)}",
    # Every outside request fails, so watched_page need not listen to all requests.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
OPEN_FOLDS = "document.querySelectorAll('details').forEach(d => d.open = true)"
# Thousands of elements that hold no control, and only the colours of audited text.
DRAWINGS = {"exclude": [".panels svg", "math", "details.code pre span"]}

WCAG_22_AA = {"wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"}


def serious_faults(page, within="html"):
    """Each WCAG 2.2 AA rule that is broken, and each serious fault of other rules."""
    # Preloading would have axe itself fetch the styles, which a file may not do.
    options = {"resultTypes": ["violations"], "preload": False}
    options["rules"] = {"target-size": {"enabled": True}}  # axe leaves it off
    results = Axe().run(page, {"include": [within], **DRAWINGS}, options).response
    return [
        (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
        for fault in results["violations"]
        if fault["impact"] in ("serious", "critical") or WCAG_22_AA & {*fault["tags"]}
    ]


def accessible(page, *roles):
    """The role and name of each such node in Chromium's own accessibility tree.

    Playwright's snapshot computes its own names, which include any maths.
    """
    session = page.context.new_cdp_session(page)
    tree = session.send("Accessibility.getFullAXTree")["nodes"]
    session.detach()
    found = (node for node in tree if not node["ignored"])
    pairs = ((n["role"]["value"], n.get("name", {}).get("value", "")) for n in found)
    return [
        (role, " ".join(name.replace("\N{WORD JOINER}", "").split()))
        for role, name in pairs
        if role in roles
    ]


@pytest.fixture(scope="session")
def browser():
    if not chromium.executable(prefer_shell=True):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.how_to_get_it())
    with chromium.chromium(*SWITCHES, prefer_shell=True) as running:
        yield running


def watched_page(browser, faults, width, **options):
    """A new tab that notes each outside request and each error in the console."""
    viewport = {"width": width, "height": 900}
    page = browser.new_context(viewport=viewport, **options).new_page()
    page.set_default_timeout(120_000)

    def on_failure(request):
        if not request.url.startswith(("file:", "data:", "blob:", "http://127.0.0.1:")):
            faults.append(f"outside request: {request.url}")

    page.on("requestfailed", on_failure)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda m: m.type == "error" and faults.append(m.text))
    return page


@pytest.fixture
def visit(browser):
    """Open an address as a new visitor. The test fails on any fault of the page."""
    pages, faults = [], []

    def open_page(url, *, width=1400, **options):
        need_edition_of(url)
        pages.append(watched_page(browser, faults, width, **options))
        pages[-1].goto(url)
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture(scope="session")
def one_tab(browser):
    faults, rights = [], ["clipboard-read", "clipboard-write"]
    return watched_page(browser, faults, 1280, permissions=rights), faults


@pytest.fixture
def turn_to(one_tab):
    """Like visit, for the tests of every page: a tab that stays open is far quicker."""
    page, faults = one_tab
    faults.clear()

    def open_page(url, *, width):
        need_edition_of(url)
        page.goto("about:blank")
        page.set_viewport_size({"width": width, "height": 900})
        page.goto(url)
        return page

    yield open_page
    assert not faults
