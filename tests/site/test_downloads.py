"""The notebooks that a reader takes away."""

import re
import tempfile

import nbclient
import nbformat
import pytest
from built import SITE, SOURCES, soup
from traitlets.config import Config

NAMES = [name for name in SOURCES if not name.startswith("api/")]


def read(name):
    link = soup(f"{name}.html").select_one(".page-links a[download]")
    notebook = nbformat.read((SITE / name).parent / link["href"], as_version=4)
    nbformat.validate(notebook)
    return notebook


def sources(notebook, kind):
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_reads_cleanly_and_both_editions_run_the_same_code(name):
    english, korean = read(name), read(f"ko/{name}")
    assert sources(english, "code") == sources(korean, "code")
    if not name.startswith("about/"):  # the manual quotes MyST on purpose
        for text in sources(english, "markdown") + sources(korean, "markdown"):
            assert not re.findall(r"\{[\w:]+\}`|```\{|:::|\(eq-|\.md\)|\.html", text)
    page = SOURCES[name].read_text(encoding="utf-8")
    if page.startswith("---"):
        assert len(sources(english, "code")) == page.count("```{code-cell}")


@pytest.mark.parametrize(
    "name", [n for n in NAMES if SOURCES[n].read_bytes().startswith(b"---")]
)
def test_a_notebook_runs_outside_the_checkout(name, tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    notebook = read(name)
    # Socket files, because kernels that start together can clash on TCP ports.
    with tempfile.TemporaryDirectory() as folder:
        config = Config({"KernelManager": {"transport": "ipc", "ip": f"{folder}/k"}})
        nbclient.execute(notebook, cwd=str(tmp_path), config=config, timeout=600)
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    shown = sum("prmlbook" in out.get("metadata", {}) for out in outputs)
    assert shown == len(soup(f"{name}.html").select("article figure"))
