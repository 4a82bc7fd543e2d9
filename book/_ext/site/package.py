"""The package's wheel, and the archive that holds it with an edition's notebooks."""

import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective

from _ext import compat, editions, wheel
from _ext.nodes import Flag, flagged

ARCHIVE = "prmlbook-notebooks.zip"
#: The page that says how to get the package.
GUIDE = "run"


def wheel_name() -> str:
    return compat.wheel_name(wheel.ROOT)


def installer(app: Sphinx) -> str:
    """Return a notebook's first cell, if the site's address is known."""
    if not (site := app.config.site_url.rstrip("/")):
        return ""
    address = f"{site}/{editions.folder(app.config.language)}{wheel_name()}"
    return (
        "import importlib.util\n\n"
        'if not importlib.util.find_spec("prmlbook"):\n'
        f'    %pip install --quiet "prmlbook[book] @ {address}"\n'
        "    importlib.invalidate_caches()"
    )


def write(site: Path, notebooks: Mapping[str, Path]) -> None:
    """Publish the wheel, and pack it with the notebooks under the given names."""
    published = shutil.copy(wheel.built(), site / wheel_name())
    needs = f"./{wheel_name()}[book]\njupyterlab\n"
    with zipfile.ZipFile(site / ARCHIVE, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(published, wheel_name())
        archive.writestr("requirements.txt", needs)
        for name, path in notebooks.items():
            archive.write(path, name)


class Downloads(SphinxDirective):
    """Links to the archive and the wheel, which lie at the top of the edition."""

    def run(self) -> list[nodes.Node]:
        up = "../" * self.env.docname.count("/")
        listing = nodes.bullet_list()
        for name, words in [
            (ARCHIVE, _("all the notebooks, with the package")),
            (wheel_name(), _("the package alone")),
        ]:
            link = nodes.reference("", name, refuri=up + name)
            line = nodes.paragraph("", "", link, nodes.Text(f": {words}"))
            listing += nodes.list_item("", line)
        return [listing]


def point_to_guide(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Put a link to the guide above the first code on a page."""

    def is_code(node: nodes.Node) -> bool:
        return isinstance(node, nodes.Element) and (
            bool({"listing", "task"} & set(node["classes"]))
            or isinstance(node, nodes.doctest_block)
            or compat.is_doctest(node)
            or (compat.is_cell(node) and not compat.hides_input(node))
        )

    code = doctree.next_node(is_code)
    if code and env.docname != GUIDE and GUIDE in env.found_docs:
        while not isinstance(code.parent, nodes.section):
            code = code.parent
        address = "../" * env.docname.count("/") + f"{GUIDE}.html"
        link = nodes.reference("", _("How to run this code"), refuri=address)
        note = nodes.paragraph("", "", link, classes=["run-guide"])
        code.parent.insert(code.parent.index(code), flagged(note, Flag.SITE_ONLY))
