"""Every place where the build reaches past a library's public interface.

Each raises if its target has gone, so that an upgrade cannot undo it in silence. One
more has to live elsewhere: ``prmlbook/notebook/_svg.py`` subclasses matplotlib's SVG
renderer, and raises likewise.
"""

import json
import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.locale import _


def _expect(found: object, target: str) -> None:
    if not found:
        raise ExtensionError(f"{target} has gone: mend or drop it in _ext/patches.py")


def keep_sphinx_serial(app: Sphinx, config: Config) -> None:
    """Spend ``-j`` on the cells. Sphinx's own workers can swallow an exception."""
    config.cell_jobs, app.parallel = max(app.parallel, 1), 0


def warning_count(app: Sphinx) -> int:
    """Sphinx sets its exit status only after the last event."""
    return app._warncount


def move_executed_notebooks(app: Sphinx) -> None:
    """myst-nb puts its working folder beside the output, which is inside the site."""
    env: Any = app.env
    folder = str(app.doctreedir.parent / "executed")
    env.mystnb_config = env.mystnb_config.copy(output_folder=folder)


def cancel_input_hiding(cell: nodes.Element) -> None:
    """myst-nb's own fold has English words, and cannot follow its figure."""
    _expect(cell.attributes.pop("hide_mode", None), "myst-nb's hide_mode")


def trim_theme_scripts(
    app: Sphinx, page: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Give layout.html a way to leave out scripts that the theme always loads."""

    def without(markup: str, *scripts: str) -> str:
        lines = markup.splitlines()
        for script in scripts:
            _expect(script in markup, f"the theme's {script}")
            lines = [line for line in lines if script not in line]
        return "\n".join(lines)

    context["without"] = without


def translate_copy_button(app: Sphinx, error: Exception | None) -> None:
    """sphinx-copybutton has its words in its script, English first, and few others."""
    if error or app.builder.format != "html":
        return
    path = app.outdir / "_static" / "copybutton.js"
    script = path.read_text(encoding="utf-8")
    for key, words in {
        "copy": _("Copy"),
        "copy_to_clipboard": _("Copy to clipboard"),
        "copy_success": _("Copied!"),
        "copy_failure": _("Failed to copy"),
    }.items():
        lines = re.findall(f"'{key}': .*", script)
        _expect(lines, f"sphinx-copybutton's {key}")
        script = script.replace(lines[0], f"'{key}': {json.dumps(str(words))},", 1)
    path.write_text(script, encoding="utf-8")


def mend_bibliography_roles(
    app: Sphinx, page: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Docutils gives each entry a deprecated role, which a list may not hold."""
    if doctree and doctree.next_node(nodes.citation):
        role = 'role="doc-biblioentry"'
        _expect(role in context["body"], f"docutils' {role}")
        context["body"] = context["body"].replace(role, 'role="listitem"')
