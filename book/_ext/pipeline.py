"""The one ``setup``, and the phases that a page goes through, in order.

1. Run: its cells run, unless their outputs are stored.
2. Parse: myst-nb reads it, with the ``DIRECTIVES``, and Sphinx translates it.
3. Shape: the steps of ``SHAPE`` finish it, knowing nothing of other pages.
4. Link: once every page is read, the steps of ``LINK`` join it to the others.
5. Write: the steps of ``WRITE`` complete its HTML, and save its notebook.
"""

from collections.abc import Callable
from typing import Any

from docutils import nodes
from docutils.parsers.rst import Directive
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.typing import ExtensionMetadata

from _ext import editions, patches, rebuild
from _ext.cells import pages
from _ext.content import (
    boxes,
    exercises,
    figures,
    glossary,
    highlighting,
    listing,
    maths,
    meetings,
    progress,
    questions,
    signatures,
    values,
)
from _ext.editions import messages
from _ext.links import (
    mentions,
    numbering,
    overviews,
    passages,
    previews,
    sidebar,
    terms,
)
from _ext.output import notebooks, package, printing, site

Step = Callable[[BuildEnvironment, nodes.document], None]

DIRECTIVES: dict[str, type[Directive]] = {
    "answer": exercises.Answer,
    "borrow": meetings.Borrow,
    "checklist": questions.Checklist,
    "discussion": meetings.Discussion,
    "downloads": package.Downloads,
    "erratum": boxes.Note,
    "exercise": exercises.Exercise,
    "fold": boxes.Fold,
    "gather": overviews.Gather,
    "hint": exercises.Hint,
    "listing": listing.Listing,
    "plot": figures.Plot,
    "progress": progress.Tools,
    "question": questions.Ask,
    "results": figures.Results,
    "slip": boxes.Note,
    "solution": exercises.Solution,
    "terms": glossary.Terms,
}
#: The book's own nodes, with the functions that open and close each in HTML.
NODES: dict[type[nodes.Element], Any] = {
    boxes.fold: boxes.as_element("details"),
    boxes.summary: boxes.as_element("summary"),
    figures.picture: (figures.visit_picture, None),
    questions.form: (questions.visit_form, questions.depart_form),
    questions.choice: (questions.visit_choice, questions.depart_choice),
    questions.controls: (questions.visit_controls, questions.depart_controls),
}

SHAPE: list[Step] = [
    messages.report_unused_translations,
    maths.typeset,
    boxes.head_boxes,
    figures.head_captions,
    figures.report_bare_output,
    boxes.fold_hidden_code,
    exercises.fold_solutions,
    passages.address_passages,
    terms.record_sources,
    numbering.record,  # it keeps copies, so it follows the steps that change them
    overviews.add_section_exercises,
]
LINK: list[Step] = [
    meetings.fill_borrowed,
    overviews.fill_lists,
    mentions.link_mentions,  # in the lists too
    terms.link_explanations,
    terms.link_terms,
    maths.join_neighbours,
    package.point_to_guide,
]
WRITE: list[Callable[[Sphinx, str, dict[str, Any], nodes.document | None], None]] = [
    editions.link_editions,
    sidebar.list_parts,
    previews.write,
    printing.offer_all_solutions,
    patches.trim_theme_scripts,
    patches.mend_bibliography_roles,
    notebooks.write,
]

# Sphinx orders its own work by these numbers. Ours has one place in each order.
BEFORE_TITLES_ARE_COPIED = 100
BEFORE_REFERENCES_ARE_RESOLVED = 3


def _shape(app: Sphinx, doctree: nodes.document) -> None:
    for step in SHAPE:
        step(app.env, doctree)


class _Link(SphinxPostTransform):
    default_priority = BEFORE_REFERENCES_ARE_RESOLVED
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for step in LINK:
            step(self.env, self.document)


def _write(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    for step in WRITE:
        step(app, page, context, doctree)


def setup(app: Sphinx) -> ExtensionMetadata:
    for name, directive in DIRECTIVES.items():
        app.add_directive(name, directive, override=True)
    for node, visitors in NODES.items():
        app.add_node(node, html=visitors)
    for name, lexer in highlighting.LEXERS.items():
        app.add_lexer(name, lexer)
    app.add_role_to_domain("glue", "num", values.GlueNumber())
    app.add_domain(numbering.PrmlDomain)
    app.add_domain(glossary.TermsDomain)
    app.add_html_math_renderer(
        "mathml", (maths.visit_inline, None), (maths.visit_block, None)
    )
    app.add_builder(site.SiteBuilder, override=True)
    app.add_builder(messages.MessagesBuilder)
    app.add_config_value("site_url", "", "html")
    app.add_config_value("cell_store", "", "")
    app.add_config_value("cell_jobs", 1, "")
    app.add_config_value("machinery_digest", "", "env")
    app.add_config_value("static_digest", "", "html")

    app.connect("config-inited", patches.keep_sphinx_serial)
    app.connect("config-inited", rebuild.take_digests)
    app.connect("config-inited", site.set_title)
    app.connect("config-inited", editions.translate_search_box)
    app.connect("config-inited", printing.find_pdf)
    app.connect("builder-inited", patches.move_executed_notebooks)
    app.connect("env-get-outdated", pages.run_stale)  # 1
    app.connect("env-get-outdated", rebuild.pages_to_read)
    app.connect("source-read", pages.attach_outputs)  # 2
    app.connect("autodoc-process-signature", signatures.hide_private)
    app.connect("doctree-read", _shape, priority=BEFORE_TITLES_ARE_COPIED)  # 3
    app.connect("env-get-updated", rebuild.pages_to_write)
    app.add_post_transform(_Link)  # 4
    app.connect("html-page-context", _write)  # 5
    app.connect("build-finished", patches.translate_copy_button)
    app.connect("build-finished", rebuild.record_success)
    return {}
