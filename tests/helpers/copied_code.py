"""Code as a reader takes it from a page, by its copy buttons."""

import ast
import re

from _ext.cells import pool
from _ext.cells.store import Cell, Run
from tests.helpers.built import SOURCES

# Presses every copy button, and says what it copied and what the page shows below.
COPY_ALL = """async () => {
    document.querySelectorAll("details").forEach((fold) => { fold.open = true; });
    const blocks = [];
    for (const button of document.querySelectorAll("article button.copybtn")) {
        await navigator.clipboard.writeText("");
        button.click();
        const cell = button.closest(".cell");
        blocks.push({
            code: await navigator.clipboard.readText(),
            python: !button.closest(".highlight-md, .highlight-bash, .highlight-text, "
                + ".highlight-powershell, .highlight-json, .highlight-js"),
            kind: button.closest("details.code") ? "drawing" : cell ? "cell" : "alone",
            shown: cell?.querySelector(".cell_output pre")?.textContent ?? "",
        });
    }
    return blocks;
}"""
TOO_WIDE = """() => [...document.querySelectorAll("article pre")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent)"""


def printed(folder, sources):
    """Run the sources in turn in a new process, and return what each prints."""
    ((_, run),) = pool.run_all({folder / "pasted": [Cell(1, s) for s in sources]}, 1)
    assert isinstance(run, Run), run.message
    return ["".join(o.get("text", "") for o in outputs) for outputs in run.outputs]


def check(page, name, folder):
    """On a wide screen, the code fits, runs, and prints what the page shows."""
    page.set_viewport_size({"width": 1280, "height": 900})
    page.wait_for_selector("button.copybtn", state="attached")
    blocks = [block for block in page.evaluate(COPY_ALL) if block["python"]]
    assert page.evaluate(TOO_WIDE) == []
    assert page.locator(".cell_output button.copybtn").count() == 0
    assert all(block["code"].strip() for block in blocks)

    cells = [block for block in blocks if block["kind"] == "cell"]
    in_source = re.findall(r"(?m)^```\{code-cell\}.*\n(.*)", SOURCES[name].read_text())
    visible = [s for s in in_source if not re.search("hide-input|remove-cell", s)]
    assert len(cells) == len(visible) or name.startswith("about/")
    alone = [f"exec({b['code']!r}, {{}})" for b in blocks if b["kind"] == "alone"]
    outputs = printed(folder, [cell["code"] for cell in cells] + alone)
    for cell, output in zip(cells, outputs, strict=False):
        assert output.strip() == cell["shown"].strip(), cell["code"]
        quiet = ast.Import | ast.ImportFrom | ast.FunctionDef
        if not all(isinstance(s, quiet) for s in ast.parse(cell["code"]).body):
            assert 1 <= len(output.splitlines()) <= 16, cell["code"]
