"""The package's wheel, which Python in the browser installs and each edition offers."""

import tempfile
from pathlib import Path

from _ext.cells.store import digest

ROOT = Path(__file__).parents[2]
CACHE = ROOT / "_build/wheel"
SOURCES = ("src", "pyproject.toml", "README.md", "LICENSE")


def built() -> Path:
    """Return the wheel of the present sources, and delete those of earlier ones."""
    path = CACHE / f"{digest(*(ROOT / name for name in SOURCES))}.whl"
    if not path.exists():
        from _ext import compat  # here, because it takes a second to import

        CACHE.mkdir(parents=True, exist_ok=True)
        # The editions are built side by side, so the file must appear all at once.
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            Path(compat.build_wheel(ROOT, Path(folder))).replace(path)
        for stale in set(CACHE.glob("*.whl")) - {path}:
            stale.unlink(missing_ok=True)
    return path
