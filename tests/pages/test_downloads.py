"""The notebooks and the package that a reader takes away."""

import re
import zipfile

import pytest

from _ext.cells import pool
from _ext.cells.store import Cell, Run
from prmlbook import exercises
from tests.helpers.built import (
    EDITIONS,
    ENGLISH,
    PAGES,
    SITE,
    SOURCES,
    article,
    code,
    having,
    notebook,
    soup,
)

pytestmark = pytest.mark.usefixtures("libraries_loaded")

NO_NOTEBOOK = re.compile("api/.*|progress|review|test")
NAMES = [name for name in SOURCES if not NO_NOTEBOOK.fullmatch(name)]
EXERCISES = [page.removesuffix(".html") for page in having("solution")]
NOTEBOOKS = NAMES + [f"{name}-solutions" for name in EXERCISES]
#: A lab's own notebook cannot run to its end until the reader has done the tasks.
LABS = [page.removesuffix(".html") for page in having("task")]


def prose(name):
    cells = notebook(name).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_reads_cleanly_and_all_editions_run_the_same_code(name):
    assert all(code(edition + name) == code(name) for edition in EDITIONS)
    assert not re.search(r"\bassert\b|\bglue\(", "\n".join(code(name)))
    if not name.startswith("about/"):  # the manual quotes MyST on purpose
        text = "".join(prose(edition + name) for edition in EDITIONS)
        assert not re.findall(r"\{[\w:]+\}`|```\{|:::|\(eq-|\.md\)|\.html", text)


def test_formulas_in_korean_notebooks_have_korean_words():
    def words(edition):
        text = "".join(prose(edition + name) for name in NOTEBOOKS)
        return set(re.findall(r"\\text\{([^}]+)\}", text))

    assert "likelihood" in words("")
    assert "우도" in words("ko/")
    assert [word for word in words("ko/") if re.fullmatch("[a-z][a-z ]+", word)] == []


@pytest.mark.parametrize("name", [n for n in NOTEBOOKS if code(n) and n not in LABS])
def test_a_notebook_runs_in_any_folder_and_shows_its_pages_figures(name, tmp_path):
    cells = [Cell(1, source) for source in code(name)]
    ((_, run),) = pool.run_all({tmp_path / "notebook": cells}, 1)
    assert isinstance(run, Run), run.message
    outputs = [output for outputs in run.outputs for output in outputs]
    shown = sum("prmlbook" in output.get("metadata", {}) for output in outputs)
    figures = article(f"{name.removesuffix('-solutions')}.html").select("figure")
    if name in EXERCISES:
        figures = [f for f in figures if not f.find_parent(class_="solution")]
    assert shown == sum(not f["id"].startswith("shown-") for f in figures)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_notebook_has_a_cell_for_each_and_no_solution(name, edition):
    checked = re.findall(r"\{answer\} (\S+)", SOURCES[name].read_text("utf-8"))
    page, name = article(f"{edition}{name}.html"), edition + name

    def phrases(selector):
        """Long runs of plain words, which Markdown leaves as they are."""
        texts = (
            t for p in page.select(selector) for t in p(string=True, recursive=False)
        )
        return {run for text in texts for run in re.findall(r"\w[\w ,]{24,}\w", text)}

    given = "section[id^=exercise-] > p, .exercise-hint p"
    asked, text = phrases(given), " ".join(p.text for p in page.select(given))
    solved = {phrase for phrase in phrases(".solution p") if phrase not in text}
    sheet, solutions = prose(name), prose(f"{name}-solutions")
    assert (asked and solved) or not page.select("[id^=exercise-1-]")
    assert [phrase for phrase in asked if phrase not in sheet] == []
    assert [phrase for phrase in solved if phrase in sheet] == []
    assert [phrase for phrase in solved if phrase not in solutions] == []

    blanks = []
    for section in page.select("section[id^=exercise-]"):
        number = section["id"].removeprefix("exercise-").replace("-", ".").upper()
        blank = exercises.template(number) if number in checked else f"# {number}\n"
        blanks.append(blank)
    assert [cell for cell in code(name) if cell in blanks] == blanks
    checks = {cell.text.strip() for cell in page.select(".solution .cell_input")}
    assert checks <= set(code(f"{name}-solutions"))
    assert not checks & set(code(name))


@pytest.mark.parametrize("name", LABS)
def test_a_labs_notebook_has_each_stub_with_its_check(name, capsys):
    forms = article(f"{name}.html").select("[data-kind=lab]")
    *stubs, result = code(name)[: len(forms) + 1]
    assert stubs == [exercises.template(form["data-question"]) for form in forms]
    variables = {}
    exec("\n".join(stubs), variables)
    assert capsys.readouterr().out.count("Not answered") == len(forms)
    with pytest.raises(NotImplementedError):
        exec(result, variables)


def test_no_two_notebooks_save_under_one_name():
    links = [
        link["download"]
        for page in PAGES
        for link in soup(page).find(class_="page-links").select("a[download]")
    ]
    assert len(set(links)) == len(links) == len(EDITIONS) * len(NOTEBOOKS)


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_archive_has_the_wheel_and_every_notebook_of_its_edition(edition):
    folder = SITE / edition
    archive, wheel = (
        a["href"] for a in article(f"{edition}run.html").select("li a")[:2]
    )
    with zipfile.ZipFile(folder / archive) as packed:
        files = {name: packed.read(name) for name in packed.namelist()}
    assert files.pop(wheel) == (folder / wheel).read_bytes()
    assert files.pop("requirements.txt").decode().startswith(f"./{wheel}[book]")
    expected = [(folder / f"{name}.ipynb").read_bytes() for name in NOTEBOOKS]
    assert sorted(files.values()) == sorted(expected)


@pytest.mark.parametrize("page", ENGLISH)
def test_a_page_with_code_links_to_the_way_to_run_it(page):
    has_code = article(page).select(".cell, .doctest, .listing")
    assert not has_code or article(page).select("a[href$='run.html']")
