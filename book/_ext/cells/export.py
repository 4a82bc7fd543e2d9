"""Save each page's cells as a script, for ruff: ``python -m _ext.cells.export OUT``.

Every line keeps its number, so ruff's messages hold for the page of the same name.
"""

import sys
from pathlib import Path

from _ext.cells import source

BOOK = Path(__file__).parents[2]


def script(text: str) -> str:
    lines: list[str] = []
    for cell in source.located_cells(text):
        lines += [""] * (cell.line - 1 - len(lines)) + cell.source.splitlines()
    return "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    for page in BOOK.rglob("*.md"):
        target = Path(sys.argv[1], f"{page.relative_to(BOOK)}.py")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(script(source.read(page)), encoding="utf-8")
