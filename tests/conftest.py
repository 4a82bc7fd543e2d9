"""The options, and the fixtures that are not about a browser or a book."""

import contextlib
import gc

import pytest

from _ext.cells import pool
from _ext.cells.store import Cell, Run
from tests.helpers.server import served

pytest.register_assert_rewrite("tests.helpers.copied_code")
pytest_plugins = ["tests.helpers.browser", "tests.helpers.tiny_book"]

LIBRARIES = "pandas scipy.stats sklearn.datasets sklearn.linear_model sympy"


def pytest_addoption(parser):
    text = "leave out the slow tests, and those that need a browser or the whole site"
    parser.addoption("--quick", action="store_true", help=text)
    text = "also run axe on every page of every edition, which takes minutes"
    parser.addoption("--full-audit", action="store_true", help=text)


def pytest_configure():
    """Collect garbage less often: pages and doctrees are millions of small objects."""
    gc.set_threshold(100_000)


def pytest_ignore_collect(collection_path, config):
    """Some files read the site as soon as they are imported."""
    if collection_path.name == "test_full_audit.py":
        return not config.option.full_audit
    if config.option.quick and collection_path.match("test_*.py"):
        return b"tests.helpers.built" in collection_path.read_bytes() or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("slow")
    # These are long and would come last, when one worker has nothing left to do.
    items.sort(key=lambda item: item.path.name != "test_make.py")
    if config.option.quick:
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(scope="session")
def libraries_loaded(tmp_path_factory):
    """Have every later run start with the slow libraries loaded, as in a full build."""
    cells = [Cell(1, f"import {name}") for name in LIBRARIES.split()]
    ((_, run),) = pool.run_all({tmp_path_factory.mktemp("warm") / "page": cells}, 1)
    assert isinstance(run, Run), run.message


@pytest.fixture
def serve():
    """Serve a folder until the test ends, and return its address."""
    with contextlib.ExitStack() as stack:
        yield lambda folder: stack.enter_context(served(folder))
