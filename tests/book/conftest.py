import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FRONT_MATTER = """---
file_format: mystnb
kernelspec: {name: python3, display_name: Python 3}
---
"""


class TinyBook:
    """A book of a page or two, built by the real Makefile, conf.py and extensions."""

    def __init__(self, root):
        self.root = root
        skip = shutil.ignore_patterns("__pycache__")
        for folder in ("src", "tools", "book/_ext", "book/_static", "book/_templates"):
            shutil.copytree(ROOT / folder, root / folder, ignore=skip)
        for name in ("Makefile", "conf.py", "requirements.txt", "book/references.bib"):
            shutil.copy(ROOT / name, root / name)
        (root / ".venv").symlink_to(sys.prefix)
        (root / "book/index.md").write_text("# Tiny\n\n```{toctree}\n:glob:\n\n*\n```")

    def write(self, name, text, *, cell=None, newline="\n"):
        page = f"# {name}\n\n{text}\n"
        if cell is not None:
            page = (
                f"{FRONT_MATTER}\n# {name}\n\n```{{code-cell}}\n{cell}\n```\n\n{text}\n"
            )
        path = self.root / "book" / f"{name}.md"
        path.write_text(page, encoding="utf-8", newline=newline)

    def make(self, *arguments):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("MAKE")}
        return subprocess.run(
            ["make", "READY=", "LANGUAGES=en", *arguments],
            cwd=self.root,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def build(self, *arguments):
        result = self.make("html", *arguments)
        assert result.returncode == 0, result.stdout

    def html(self, name):
        return (self.root / "_build/html" / f"{name}.html").read_text(encoding="utf-8")


@pytest.fixture
def book(tmp_path):
    return TinyBook(tmp_path / "a path with spaces")
