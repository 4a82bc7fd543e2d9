"""Each page's time to be ready, and its weight, against an empty page of the theme."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from tools.browser import chromium

SITE = Path("_build/html").resolve()
# Ready means loaded, with its fonts, and painted.
READY = """async () => {
    await document.fonts.ready;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now();
}"""


def empty_page(folder):
    """Build the theme with nothing of ours: no extension, style, font or script."""
    (folder / "index.rst").write_text("Empty\n=====\n")
    theme = ["-D", "html_theme=sphinx_book_theme"]
    command = [sys.executable, "-m", "sphinx", "-q", "-C", *theme]
    subprocess.run([*command, folder, folder / "html"], check=True)
    return folder / "html/index.html"


def load(browser, path):
    """Return milliseconds until ready, and bytes loaded, with a cold cache."""
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    urls = set()
    page.on("request", lambda request: urls.add(request.url))
    page.goto(path.as_uri())
    milliseconds = page.evaluate(READY)
    page.close()
    files = (url2pathname(urlsplit(u).path) for u in urls if u.startswith("file:"))
    return milliseconds, sum(Path(file).stat().st_size for file in files)


def main():
    pages = [
        path
        for path in SITE.rglob("*.html")
        if "_static" not in path.parts and path.name != "search.html"
    ]
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        empty = empty_page(Path(folder))
        _, base = load(browser, empty)
        survey = {path: load(browser, path) for path in pages}
        largest = max(pages, key=lambda path: survey[path][1])
        # One load is a noisy guide, so the page with the most markup is always timed.
        fullest = max(pages, key=lambda path: path.read_bytes().count(b"</"))
        slowest = sorted(pages, key=lambda path: survey[path][0])[-4:]
        print("Time to be ready, over an empty page's (target: at most 2)")
        for path in dict.fromkeys([largest, fullest, *slowest]):
            pairs = [
                (load(browser, path)[0], load(browser, empty)[0]) for _ in range(15)
            ]
            ratio = statistics.median(ours / theirs for ours, theirs in pairs)
            print(f"  {ratio:.2f}  {path.relative_to(SITE)}")
    print("Most that a page adds to an empty page (target: at most 1.5 MB)")
    print(f"  {(survey[largest][1] - base) / 1e6:.2f} MB  {largest.relative_to(SITE)}")


if __name__ == "__main__":
    main()
