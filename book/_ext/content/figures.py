"""The ``plot`` and ``results`` directives, which caption the output of a cell."""

import re
from importlib.resources import as_file, files
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.locale import _
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.fileutil import copy_asset_file
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from _ext._shared import PARALLEL_SAFE, execution_failed, notebook_client, tag
from _ext.numbering import number_of, title_of
from prmlbook.notebook import _picture
from prmlbook.notebook._display import METADATA_KEY
from prmlbook.notebook._text import MATHS, has_words

logger = logging.getLogger(__name__)


class picture(nodes.General, nodes.Element):
    """A drawing. Its children are its description and its translatable strings."""


class _Captioned(SphinxDirective):
    """Takes over the output of the cell just above it."""

    required_arguments = 1
    has_content = True
    kind: str

    def run(self) -> list[nodes.Node]:
        document = self.state.document
        cells = [n for n in document.findall(nodes.container) if "cell_index" in n]
        shown = []
        if cells and "cell_output" in cells[-1][-1]["classes"]:  # type: ignore[index]
            cell = notebook_client(document).notebook.cells[cells[-1]["cell_index"]]
            shown = [out.get("metadata", {}).get(METADATA_KEY) for out in cell.outputs]
        if len(shown) != 1 or self.kind not in (shown[0] or {}):
            if execution_failed(document):
                return []
            raise self.error(f"the cell above must show one {self.kind} and no more")
        cells[-1].pop()
        paragraphs = self.parse_content_to_nodes()
        node = self.build(shown[0][self.kind], paragraphs)
        node["after_cell"] = cells[-1]["cell_index"]
        self.options["name"] = self.arguments[0]
        self.set_source_info(node)
        self.add_name(node)
        return [node]

    def build(self, data: Any, paragraphs: list[Any]) -> nodes.Element:
        raise NotImplementedError

    def phrase(self, text: str, *, maths: bool = True) -> nodes.paragraph:
        """Return a cell's string as a paragraph: text stays text, apart from maths."""
        node = nodes.paragraph(text, translatable=has_words(text))
        for index, part in enumerate(MATHS.split(text) if maths else [text]):
            node += nodes.math(part, part) if index % 2 else nodes.Text(part)
        self.set_source_info(node)
        return node

    def heading(self, ours: str) -> str:
        """Return "Figure 1.17" for PRML's own figures, and ``ours`` for additions."""
        name = self.arguments[0]
        return title_of(name) if number_of(name) else str(ours)


def _retyped(paragraph: nodes.paragraph, kind: type[nodes.TextElement]) -> Any:
    node = kind(paragraph.rawsource, "", *paragraph.children)
    node.source, node.line = paragraph.source, paragraph.line
    return node


class Plot(_Captioned):
    """Paragraphs: the caption, what to try (only with sliders), the description."""

    kind = "picture"

    def build(self, data: Any, paragraphs: list[Any]) -> nodes.Element:
        moves = bool(data["sliders"])
        if [type(p) for p in paragraphs] != [nodes.paragraph] * (2 + moves):
            middle = " what to try," * moves
            raise self.error(f"write a paragraph each: caption,{middle} description")
        caption, *advice, description = paragraphs
        if description.next_node(nodes.math):
            raise self.error("a description is read aloud: write it without maths")
        strings = [self.phrase(text) for text in _picture.labels(data)]
        strings += [self.phrase(text, maths=False) for text in _picture.words(data)]
        drawing = picture("", description, *strings, name=self.arguments[0], data=data)
        figure = nodes.figure("", drawing, _retyped(caption, nodes.caption))
        figure["heading"] = self.heading(_("Explore") if moves else _("Extra figure"))
        if moves:
            figure["classes"].append("explore")
            figure += nodes.legend("", *advice)
        return figure


class Results(_Captioned):
    """One paragraph: the caption of a computed table."""

    kind = "table"

    def build(self, data: Any, paragraphs: list[Any]) -> nodes.Element:
        if [type(p) for p in paragraphs] != [nodes.paragraph]:
            raise self.error("write one paragraph, the caption")
        group = nodes.tgroup(cols=len(data[0]))
        group += [nodes.colspec(colwidth=1) for _cell in data[0]]
        wordy = [any(map(has_words, column)) for column in zip(*data[1:], strict=True)]
        head, *body = (
            nodes.row(
                "",
                *(
                    nodes.entry("", self.phrase(cell), classes=["numeric"] * (not text))
                    for cell, text in zip(row, wordy, strict=True)
                ),
            )
            for row in data
        )
        group += [nodes.thead("", head), nodes.tbody("", *body)]
        table = nodes.table("", group, classes=["colwidths-auto"])
        figure = nodes.figure("", table, _retyped(paragraphs[0], nodes.caption))
        figure["heading"] = self.heading(_("Extra table"))
        return figure


def finish(app: Sphinx, doctree: nodes.document) -> None:
    """Head the captions, now translated, and report output that has no caption."""
    for figure in doctree.findall(nodes.figure):
        if "heading" in figure:
            caption = figure.next_node(nodes.caption)
            caption[:0] = [tag(figure["heading"], "caption-number"), nodes.Text(" ")]  # type: ignore[index]
    for node in doctree.findall(nodes.container):
        if re.match("image/|text/(html|markdown)", node.get("mime_type", "")):
            logger.error(
                "this output needs a caption: use prmlbook.notebook, and follow the "
                "cell with a plot or results directive",
                location=node,
            )


def visit_picture(self: HTML5Translator, node: picture) -> None:
    def inner_html(paragraph: nodes.Element) -> str:
        start = len(self.body)
        for child in paragraph.children:
            child.walkabout(self)
        markup = "".join(self.body[start:])
        del self.body[start:]
        return markup

    description, *rest = node.findall(nodes.paragraph)
    strings = {paragraph.rawsource: paragraph for paragraph in rest}
    self.body.append(
        _picture.html(
            node["data"],
            node["name"],
            description.astext().replace("\n", " "),
            label=lambda text: inner_html(strings[text]),
            word=lambda text: strings[text].astext() if text in strings else text,
        )
    )
    raise nodes.SkipNode


def copy_assets(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format == "html" and not error:
        for name in ("figure.css", "explore.js"):
            with as_file(files("prmlbook.notebook") / name) as path:
                copy_asset_file(path, app.outdir / "_static" / name, force=True)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_node(picture, html=(visit_picture, None))
    app.add_directive("plot", Plot)
    app.add_directive("results", Results)
    app.add_css_file("figure.css")
    app.add_js_file("explore.js", loading_method="defer")
    app.connect("doctree-read", finish, priority=200)
    app.connect("build-finished", copy_assets)
    return PARALLEL_SAFE
