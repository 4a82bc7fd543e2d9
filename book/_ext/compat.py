"""Every use of a library's internals: check these first after an upgrade.

An internal is a private name, or a module, method, attribute or piece of markup that
the library does not document. Most of these raise if their target has gone, and
``tests/ext/test_layout.py`` looks for uses in other files. One use has to be elsewhere:
``prmlbook/notebook/_svg.py`` subclasses matplotlib's SVG renderer.
"""

import gettext
import html
import json
import re
from collections.abc import Iterable, Iterator, Set
from pathlib import Path
from typing import Any

import nbformat
import sphinx.locale
import sphinx.search
from docutils import nodes
from hatchling.builders.wheel import WheelBuilder
from myst_nb.core import read as myst_read
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.gettext import MessageCatalogBuilder, MsgOrigin
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.highlighting import PygmentsBridge
from sphinx.locale import _
from sphinx.util import logging
from sphinx.util.i18n import CatalogRepository
from sphinx.util.nodes import extract_messages

logger = logging.getLogger(__name__)


def _expect(found: object, target: str) -> None:
    if not found:
        raise ExtensionError(f"{target} has gone: update _ext/compat.py")


# Sphinx's application and environment


def keep_sphinx_serial(app: Sphinx, config: Config) -> None:
    """Use ``-j`` for the cells only. Sphinx's own workers can lose an exception."""
    config.cell_jobs, app.parallel = max(app.parallel, 1), 0


def warning_count(app: Sphinx) -> int:
    """Sphinx sets its exit status only after the last event."""
    return app._warncount


def _is_wanted(record: Any) -> bool:
    return getattr(record, "subtype", None) != "empty_glob"


def allow_empty_patterns(app: Sphinx) -> None:
    """Let a toctree have a pattern for pages that only a fork adds.

    Sphinx gives this warning no type, so ``suppress_warnings`` cannot name it.
    """
    logging.getLogger("sphinx.directives.other").logger.addFilter(_is_wanted)


def reading_order(env: BuildEnvironment) -> list[str]:
    """Return the pages in the order of the toctrees."""
    return list(env.collect_relations())


def title(env: BuildEnvironment, page: str) -> nodes.title:
    return env.titles[page]


def saved_doctree(env: BuildEnvironment, page: str) -> nodes.document:
    """Return a page as it was before the Link phase."""
    return env.get_doctree(page)


def included_files(env: BuildEnvironment, page: str) -> list[Path]:
    """Return the other files that Sphinx read for a page."""
    return [env.srcdir / name for name in env.dependencies.get(page, ())]


def toctrees(env: BuildEnvironment, page: str) -> list[addnodes.toctree]:
    return list(env.tocs[page].findall(addnodes.toctree))


def link_targets(env: BuildEnvironment) -> list[Any]:
    """Return all that a link or a citation of Sphinx's own can point to."""
    cite = env.domaindata["cite"]
    return [
        sorted(env.domains.standard_domain.anonlabels.items()),
        sorted(env.domains.standard_domain.labels.items()),
        sorted(env.domains.python_domain.objects.items()),
        sorted(
            key
            for reference in cite["citation_refs"]
            for key, *_rest in reference.targets
        ),
        [digest.mtime for digest in cite["bibdata"].bibfiles.values()],
    ]


def use_formatter(formatter: Any) -> None:
    """Sphinx has no setting for the Pygments formatter."""
    _expect(PygmentsBridge.html_formatter, "Sphinx's html_formatter")
    PygmentsBridge.html_formatter = formatter


def is_doctest(node: nodes.Element) -> bool:
    return bool(node.get("testnodetype") == "doctest")


# Sphinx's catalogues


def catalogues(app: Sphinx) -> Iterator[Any]:
    """Yield the catalogues, each with ``po_path``, ``mo_path`` and ``write_mo``."""
    config = app.config
    yield from CatalogRepository(
        app.srcdir, config.locale_dirs, config.language, config.source_encoding
    ).catalogs


def reload_translations(app: Sphinx) -> None:
    """Sphinx loads ``sphinx.mo`` before any extension, and gettext caches the file."""
    gettext._translations.clear()  # type: ignore[attr-defined]
    del sphinx.locale.translators["general", "sphinx"]
    app._init_i18n()


def messages(tree: nodes.Element) -> Iterable[tuple[nodes.Element, str]]:
    """Return each node that Sphinx translates, with its message."""
    return extract_messages(tree)


def page_translator(page: str) -> gettext.NullTranslations:
    """Return the catalogue that Sphinx has just used on a page."""
    return sphinx.locale.get_translator(page)


def kept_english(node: nodes.Element) -> bool:
    """Tell whether Sphinx left a translatable node as it was."""
    return node.get("translated") is False


# Sphinx's builders


class HtmlBuilder(StandaloneHTMLBuilder):
    """Leaves out Sphinx's search, names a page that fails, and adds an event."""

    #: Emitted after the pages are written, if any was.
    WRITTEN = "pages-written"
    search = False

    def add_js_file(self, filename: str, **kwargs: Any) -> None:
        if filename != "sphinx_highlight.js":  # it belongs to Sphinx's search
            super().add_js_file(filename, **kwargs)

    def write_documents(self, docnames: Set[str]) -> None:
        for page in sorted(docnames):
            try:
                super().write_documents({page})
            except Exception:
                logger.error("this page could not be written", location=(page, None))
                raise
        self.events.emit(self.WRITTEN)


def render_template(app: Sphinx, template: str, **context: Any) -> str:
    return str(app.builder.templates.render(template, context))


def render_page(app: Sphinx, page: str, template: str, **context: Any) -> None:
    """Write a page that has a template and no source."""
    builder: Any = app.builder
    builder.handle_page(page, context, template)


def stemmer_script() -> str:
    """Return Sphinx's copy of Snowball's stemmer, which defines ``EnglishStemmer``."""
    folder = Path(sphinx.search.__file__).with_name("minified-js")
    base, english = (
        (folder / f"{name}-stemmer.js").read_text(encoding="utf-8")
        for name in ("base", "english")
    )
    _expect("var EnglishStemmer" in english, "Sphinx's EnglishStemmer")
    notice = (
        "// The Snowball stemmer (snowballstem.org), under the BSD 3-Clause licence."
    )
    # The first script assigns to this name, which strict mode needs to be declared.
    return f"{notice}\nvar BaseStemmer;\n{base}\n{english}\n"


class MessagesBuilder(MessageCatalogBuilder):
    """The gettext builder, using the English build's pages instead of rereading them.

    A subclass says which messages to write, each with the name of its catalogue.
    """

    versioning_method = "none"

    def page_messages(
        self, page: str, doctree: nodes.document
    ) -> Iterable[tuple[str, str]]:
        raise NotImplementedError

    def fixed_messages(self) -> Iterable[tuple[str, str]]:
        raise NotImplementedError

    def _add(self, messages: Iterable[tuple[str, str]]) -> None:
        for catalogue, message in messages:
            self.catalogs[catalogue].add(message, MsgOrigin(catalogue, 0))

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        self._add(self.page_messages(docname, doctree))

    def finish(self) -> None:
        self._add(self.fixed_messages())
        super().finish()


# hatchling


def wheel_name(project: Path) -> str:
    return f"{WheelBuilder(str(project)).artifact_project_id}-py3-none-any.whl"


def build_wheel(project: Path, folder: Path) -> str:
    """Return the wheel's path. A build frontend would need a process of its own."""
    builder = WheelBuilder(str(project))
    (wheel,) = builder.build(directory=str(folder), versions=["standard"])
    return wheel


# myst-nb


def read_notebook(text: str) -> tuple[Any, list[int]]:
    """Return a page as a notebook, and the line on which each cell starts."""
    try:
        notebook = myst_read.read_myst_markdown_notebook(text, add_source_map=True)
    except myst_read.MystMetadataParsingError as error:
        raise ValueError(str(error)) from error
    except myst_read._LoadFileParsingError as error:
        raise ValueError(
            "the cell option 'load' is not supported: write the code in the cell"
        ) from error
    except nbformat.ValidationError as error:
        raise ValueError(
            f"a cell has a bad option ({error.message}): write them as in "
            "':tags: [hide-input]'"
        ) from error
    lines = list(notebook.metadata.source_map)
    if lines[:1] == [0]:  # myst-nb counts lines as if a blank one came first
        notebook.metadata.source_map[0] = -1
    return notebook, lines


def declares_notebook(text: str) -> bool:
    """Tell whether a page's front matter says that it has cells."""
    return bool(myst_read.is_myst_markdown_notebook(text))


def move_executed_notebooks(app: Sphinx) -> None:
    """myst-nb puts its working folder beside the output, which is inside the site."""
    env: Any = app.env
    folder = str(app.doctreedir.parent / "executed")
    env.mystnb_config = env.mystnb_config.copy(output_folder=folder)


def cell_index(node: nodes.Node) -> int | None:
    """Return the position in the notebook of the code cell that a node shows."""
    return node.get("cell_index") if isinstance(node, nodes.container) else None


def is_cell(node: nodes.Node) -> bool:
    return cell_index(node) is not None


def has_output(cell: Any) -> bool:
    """Tell whether a cell's last child is its output."""
    return "cell_output" in cell[-1]["classes"]


def shown_code(cell: Any) -> str | None:
    """Return a cell's code, unless that is folded or removed."""
    shown = len(cell) and "cell_input" in cell[0]["classes"]
    return str(cell[0].astext()) if shown else None


def hides_input(cell: nodes.Element) -> bool:
    return "tag_hide-input" in cell["classes"]


def cancel_input_hiding(cell: nodes.Element) -> None:
    """myst-nb's own fold has English words, and cannot be moved below a figure."""
    _expect(cell.attributes.pop("hide_mode", None), "myst-nb's hide_mode")


def mime_type(node: nodes.Element) -> str:
    """Return the type of the output that a node holds, or ""."""
    return str(node.get("mime_type", ""))


# The markup and scripts of the theme, sphinx-copybutton and docutils. The files of
# site/templates/ that have the name of one of the theme's templates replace it, and the
# styles select the theme's classes.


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


def name_theme_dialogs(
    app: Sphinx, page: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Give layout.html a way to name the theme's dialogs, and to add to its drawers."""

    def with_dialogs(markup: str, names: dict[str, str], drawer_start: str) -> str:
        _expect('<dialog id="pst-primary-sidebar-modal">' in markup, "the drawer")
        for key, name in names.items():
            start = f'<dialog id="pst-{key}"'
            added = drawer_start if key.endswith("sidebar-modal") else ""
            named = f'{start} aria-label="{html.escape(name)}">{added}'
            markup = markup.replace(f"{start}>", named)
        return markup

    context["with_dialogs"] = with_dialogs


def translate_copy_button(app: Sphinx, error: Exception | None) -> None:
    """sphinx-copybutton has its words in its script, and in few languages."""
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


def skip_closed_folds(app: Sphinx, error: Exception | None) -> None:
    """Stop the theme from measuring the code blocks in closed folds.

    To measure them, the browser would lay out every fold while the page loads.
    scroll-focus.js measures them once they open.
    """
    if error or app.builder.format != "html":
        return
    path = app.outdir / "_static/scripts/pydata-sphinx-theme.js"
    script = path.read_text(encoding="utf-8")
    selectors = '".pst-scrollable-table-container"]'
    narrowed = selectors + '.map(s=>s+":not(details:not([open]) *)")'
    _expect(selectors in script, "the theme's list of scrolling blocks")
    if narrowed not in script:
        path.write_text(script.replace(selectors, narrowed), encoding="utf-8")


def fix_bibliography_roles(
    app: Sphinx, page: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Docutils gives each entry a deprecated ARIA role, which a list may not hold."""
    if doctree and doctree.next_node(nodes.citation):
        role = 'role="doc-biblioentry"'
        _expect(role in context["body"], f"docutils' {role}")
        context["body"] = context["body"].replace(role, 'role="listitem"')
