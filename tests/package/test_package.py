"""The package's shape, and its installation outside the checkout."""

import ast
import importlib.metadata
import inspect
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import prmlbook
from prmlbook import plots
from tests.helpers import ROOT

NUMERICS = sorted(set(prmlbook.__all__) - {"plots", "exercises"})


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("name", NUMERICS)
def test_every_public_function_is_named_cites_prml_and_has_a_doctest(name):
    module = importlib.import_module(f"prmlbook.{name}")
    for key, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and not key.startswith("_"):
            assert key in module.__all__
            assert ">>> " in function.__doc__, key
            assert re.search(r"\(1\.\d+\)|(Section|Figure) 1\.", function.__doc__), key


@pytest.fixture(scope="module")
def others():
    """The import names of everything installed, except NumPy and the package."""
    names = set(importlib.metadata.packages_distributions())
    assert {"scipy", "matplotlib", "mpmath"} <= names
    return names - {"numpy", "prmlbook", *sys.stdlib_module_names}


@pytest.mark.parametrize("name", [*NUMERICS, "exercises"])
def test_a_module_and_its_examples_need_only_numpy(name, others):
    script = f"""
import doctest, sys

class OnlyNumpy:
    def find_spec(self, name, *_):
        if name.partition(".")[0] in {others}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumpy())
from prmlbook import {name} as module
runner = doctest.DocTestRunner()
for test in doctest.DocTestFinder().find(module):
    if "import pandas" not in test.docstring:
        runner.run(test)
assert runner.tries and not runner.failures
"""
    run(sys.executable, "-c", script, cwd=ROOT / "src")


def test_installing_the_package_does_not_install_scipy():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = {Requirement(r).name for r in project["project"]["dependencies"]}
    assert needs == {"matplotlib", "numpy"}
    assert not [name for name in imported(ROOT / "src") if name.startswith("scipy")]


def imported(folder):
    """Every dotted name that the Python files in a folder import."""
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from (prefix + alias.name for alias in node.names)


def test_the_site_uses_only_public_names_of_the_package():
    names = [n for n in imported(ROOT / "book") if n.startswith("prmlbook.")]
    assert names
    assert [name for name in names if "._" in name] == []
    for page in (ROOT / "book").rglob("*.md"):
        text = page.read_text(encoding="utf-8")
        assert not re.findall(r"(?m)^(?:from|import) prmlbook.*[. ]_\w+", text)


def test_everything_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    lists = [
        project["project"]["dependencies"],
        *project["project"]["optional-dependencies"].values(),
        *project["dependency-groups"].values(),
    ]
    declared = {canonicalize_name(Requirement(r).name) for rs in lists for r in rs}
    providers = importlib.metadata.packages_distributions()
    used = {
        n.split(".")[0] for f in ("src", "book", "tests") for n in imported(ROOT / f)
    }
    outside = used & providers.keys() - {"prmlbook", "tests"}
    assert "numpy" in outside
    for module in outside:
        assert declared & set(map(canonicalize_name, providers[module])), module


def test_the_palette_is_written_once():
    sources = (p for f in ("src", "book") for p in (ROOT / f).rglob("*"))
    kinds = {".py", ".css", ".js", ".svg", ".html", ".mplstyle", ".md"}
    texts = [p.read_text(encoding="utf-8") for p in sources if p.suffix in kinds]
    for colour in (plots.BLUE, plots.RED, plots.GREEN, plots.INK, plots.GREY):
        assert sum(text.count(colour) for text in texts) == 1


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_works_typed_and_without_the_books_tools(source, tmp_path):
    copy, target = tmp_path / "copy", tmp_path / "installed"
    shutil.copytree(ROOT / "src", copy / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    pip = [sys.executable, "-m", "pip"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    if source == "wheel":
        run(*pip, "wheel", *offline, copy, cwd=tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
            run("git", *step, cwd=copy)
        requirement = f"git+{copy.as_uri()}"
    run(*pip, "install", *offline, "--target", target, requirement, cwd=tmp_path)
    script = f"""
import sys
sys.path.insert(0, {str(target)!r})
sys.modules.update(dict.fromkeys(["sphinx", "sklearn", "sympy", "pandas", "IPython"]))
sys.modules["scipy"] = None
from prmlbook import {", ".join(NUMERICS)}, exercises
assert "matplotlib" not in sys.modules
from prmlbook import plots
plots.panel()
datasets.wine(), datasets.breast_cancer(), datasets.digits(), datasets.english_text()
print(curves.__file__, curves.fit_polynomial([0, 1], [1, 3], 1).weights.round(9))
"""
    output = run(sys.executable, "-I", "-c", script, cwd=tmp_path)
    assert output == f"{target / 'prmlbook/curves.py'} [1. 2.]\n"
    for name in (
        "py.typed",
        "notebook/explore.js",
        "notebook/figure.css",
        "_data/NOTICE.txt",
    ):
        assert (target / "prmlbook" / name).is_file()
