"""The package's shape, and its installation outside the checkout."""

import importlib
import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import prmlbook

ROOT = Path(__file__).parents[2]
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
from prmlbook import {", ".join(NUMERICS)}, exercises
assert "matplotlib" not in sys.modules
from prmlbook import plots
plots.panel()
print(curves.__file__, curves.fit_polynomial([0, 1], [1, 3], 1).weights.round(9))
"""
    output = run(sys.executable, "-I", "-c", script, cwd=tmp_path)
    assert output == f"{target / 'prmlbook/curves.py'} [1. 2.]\n"
    for name in ("py.typed", "notebook/explore.js", "notebook/figure.css"):
        assert (target / "prmlbook" / name).is_file()
