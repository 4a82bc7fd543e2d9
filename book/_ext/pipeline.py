"""The one ``setup``: the order of the steps, the scripts and the styles.

A page goes through five phases.

1. Run: its cells run, unless their outputs are cached.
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
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.typing import ExtensionMetadata

from _ext import compat, editions
from _ext import nodes as shared
from _ext.cells import folding, highlighting, listing, pages, values
from _ext.editions import messages
from _ext.figures import captions
from _ext.maths import mathml
from _ext.meetings import agenda
from _ext.prose import boxes, reading_time, side_topics
from _ext.python import lab, live
from _ext.questions import (
    checklist,
    choice,
    exercises,
    forms,
    proof,
    quotes,
    typed,
    units,
    versions,
)
from _ext.references import mentions, numbering, overviews, passages, previews
from _ext.search import index
from _ext.site import (
    api,
    assets,
    footer,
    notebooks,
    notices,
    offline,
    package,
    printing,
    rebuild,
    sidebar,
)
from _ext.site.offline import home_screen, release
from _ext.study import cards, outline, pool, practice, progress
from _ext.terms import glossary, links

Step = Callable[[BuildEnvironment, nodes.document], None]

#: Each kind has a module, and beside it a script of the same name.
QUESTION_KINDS: dict[str, forms.Kind] = {
    "choice": choice,
    "lab": lab,
    "typed": typed,
}
DIRECTIVES: dict[str, type[Directive]] = {
    "agenda": agenda.Agenda,
    "anchor": side_topics.Anchor,
    "answer": exercises.Answer,
    "borrow": agenda.Borrow,
    "chapter-test": practice.Practice,
    "checklist": checklist.Checklist,
    "covers": checklist.Covers,
    "discussion": agenda.Discussion,
    "downloads": package.Downloads,
    "erratum": boxes.Note,
    "exercise": exercises.Exercise,
    "fold": boxes.Fold,
    "gather": overviews.Gather,
    "hint": exercises.Hint,
    "lab": lab.Lab,
    "how-to-cite": notices.Credit,
    "listing": listing.Listing,
    "notices": notices.Credit,
    "offline": offline.Offline,
    "plot": captions.Plot,
    "progress": progress.Count,
    "progress-file": progress.File,
    "progress-record": progress.Record,
    "proof": proof.Proof,
    "question": forms.Question.of(QUESTION_KINDS),
    "remember": boxes.Remember,
    "results": captions.Results,
    "review": practice.Practice,
    "side-topic": side_topics.SideTopic,
    "side-topic-end": side_topics.End,
    "slip": boxes.Note,
    "solution": exercises.Solution,
    "terms": glossary.Terms,
    "translated": editions.Translated,
    "try": boxes.Try,
}
#: The book's own nodes, with the functions that open and close each in HTML.
NODES: dict[type[nodes.Element], Any] = {
    shared.fold: shared.as_element("details"),
    shared.summary: shared.as_element("summary"),
    shared.notebook_only: (shared.skip, None),
    shared.picture: (captions.visit_picture, None),
    shared.progress_mark: (progress.visit_mark, None),
    shared.form: (forms.visit_form, forms.depart_form),
    forms.group: (forms.visit_group, forms.depart_group),
    forms.tick_box: (forms.visit_tick_box, forms.depart_tick_box),
    forms.controls: (forms.visit_controls, forms.depart_controls),
}

SHAPE: list[Step] = [
    messages.report_unused_translations,
    versions.fill,  # it completes formulas, so it comes before they are typeset
    mathml.typeset,
    boxes.head_boxes,
    captions.head_captions,
    captions.report_bare_output,
    folding.fold_hidden_code,
    live.mark_cells,
    side_topics.fold_side_topics,
    exercises.fold_solutions,
    checklist.share_folds,
    checklist.link_points,
    api.hide_long_values,
    reading_time.state_time,  # it skips folds, so it follows the steps that make them
    outline.record,  # it tells a section by its time
    passages.anchor_passages,
    pool.record,  # it links to the anchors of paragraphs
    links.record_sources,
    numbering.record,  # it keeps copies, so it follows the steps that change them
    overviews.add_section_exercises,
    rebuild.stamp,
]
LINK: list[Step] = [
    editions.drop_translation_notes,
    agenda.fill_borrowed,
    overviews.fill_lists,
    reading_time.fill_times,
    mentions.link_mentions,  # in the lists too
    links.link_explanations,
    links.link_terms,
    progress.fill_record,  # after the linking, since its titles are links already
    mathml.join_neighbours,
    package.point_to_guide,
    notices.fill,
]
#: What LINK and WRITE take from other pages. When a value of SHARED changes, every
#: page is written again. When a page's value of COPIED changes, that page is.
SHARED: list[rebuild.Shared] = [
    rebuild.outline,
    numbering.targets,
    glossary.names_to_link,
    units.shared,
]
COPIED: list[rebuild.Copied] = [
    agenda.copied,
    overviews.copied,
    reading_time.copied,
    links.copied,
    progress.copied,
]
WRITE: list[Callable[[Sphinx, str, dict[str, Any], nodes.document | None], None]] = [
    editions.link_editions,
    sidebar.list_parts,
    footer.link_repository,
    previews.write,
    cards.write,
    live.describe_runtime,
    exercises.offer_all_solutions,
    units.offer_words,
    proof.add_parts,
    offline.offer,
    progress.complete,
    practice.complete,
    compat.trim_theme_scripts,
    compat.name_theme_dialogs,
    compat.fix_bibliography_roles,
    notebooks.write,
    index.record,
]
#: The files of the whole edition, which are written after any page is.
FINISH: list[Callable[[Sphinx], None]] = [
    notebooks.write_archive,
    index.write,
    outline.write,
    pool.write,
    versions.write,
    home_screen.write,
    rebuild.delete_removed_editions,
]

#: The files in the site's _static folder, and the sources of each, in order. Every page
#: loads the first two. A script may use the names that the scripts before it share,
#: which the comments give.
BUNDLES = {
    "site.css": [
        "prmlbook.css",
        "site/styles/fonts.css",
        "site/styles/colours.css",
        "site/styles/text.css",
        "site/styles/tables.css",
        "site/styles/buttons.css",
        "site/styles/navigation.css",
        "site/styles/scroll-signs.css",
        "site/styles/print.css",
        # A feature follows those whose rules it overrides.
        "prose/boxes.css",
        "prose/outline.css",
        "maths/maths.css",
        "cells/cells.css",
        "python/live-cell.css",
        "site/styles/api.css",
        "figures/figures.css",
        "figures/figure-controls.css",
        "references/references.css",
        "references/previews.css",
        "terms/terms.css",
        "search/search.css",
        "questions/exercises.css",
        "questions/questions.css",
        "questions/proof.css",
        "python/lab.css",
        "study/progress.css",
        "meetings/meetings.css",
        "site/styles/pdf.css",
        *assets.matching("editions/*.css"),
    ],
    "site.js": [
        "prmlbook.js",
        "site/scripts/dom.js",  # Dom
        "site/scripts/load.js",  # Load
        "site/scripts/print.js",  # Printing
        "meetings/worksheet.js",  # it copies the page before saved answers are shown
        "study/records.js",  # Records
        "study/progress.js",  # Progress
        "study/marks.js",  # Marks
        "maths/speech.js",  # Speech
        "questions/terms.js",  # Terms
        "questions/tokens.js",  # Tokens
        "questions/formula.js",  # Formula
        "questions/entry.js",  # Entry
        "questions/marker.js",  # Marker
        # These change the page's height or open its folds. Then place.js scrolls.
        "figures/figure-controls.js",
        "python/page.js",  # PythonPage
        "python/faults.js",  # Faults
        "python/code-box.js",  # CodeBox
        "python/live-cell.js",  # LiveCell
        "python/live-curves.js",
        "questions/versions.js",  # Versions
        "questions/questions.js",  # Questions
        *(assets.script_of(kind.__name__) for kind in QUESTION_KINDS.values()),
        "questions/checklist.js",
        "questions/proof.js",
        "search/found.js",
        "site/scripts/place.js",
        # No script depends on these.
        "site/scripts/download.js",
        "site/scripts/drawers.js",
        "site/offline/page.js",
        "site/scripts/scroll-focus.js",
        "prose/folds.js",
        "study/reading.js",
        "study/persist.js",
        "maths/copy-tex.js",
        "figures/save.js",
        "references/previews.js",
        "questions/all-solutions.js",
        # It changes the figures, so it follows any script that copies their start.
        "figures/settings.js",
    ],
    "offline.css": ["site/offline/offline.css"],
    "offline.js": ["site/offline/store.js", "site/offline/control.js"],
    "practice.css": ["study/practice.css"],
    "practice.js": [
        "study/draw.js",  # Draw
        "study/schedule.js",  # Schedule
        "study/cards.js",  # Cards
        "study/review.js",
        "study/chapter-test.js",
    ],
    "present.css": ["figures/present.css"],
    "present.js": ["figures/present.js"],  # Presenter
    "python.js": ["python/worker.js", "python/runner.js"],  # Runner
    "record.css": ["study/record.css"],
    "record.js": [
        "study/record.js",
        "study/file.js",  # ProgressFile
        "study/file-controls.js",
    ],
    "search.js": [
        "search/languages.js",  # SearchLanguages
        "snowball.js",
        *assets.matching("editions/*.js"),
        "search/words.js",  # SearchWords
        "search/places.js",  # SearchPlaces
        "search/vocabulary.js",  # SearchVocabulary
        "search/numbers.js",  # SearchNumbers
        "search/query.js",  # SearchQuery
        "search/rank.js",  # Search
        "search/results.js",
    ],
}

# Priorities of our hooks and files among Sphinx's own.
BEFORE_TITLES_ARE_COPIED = 100
BEFORE_REFERENCES_ARE_RESOLVED = 3
AFTER_OTHER_ASSETS = 800
AFTER_THE_LAST_FILE = 900


def _shape(app: Sphinx, doctree: nodes.document) -> None:
    for step in SHAPE:
        step(app.env, doctree)


class _Link(SphinxPostTransform):
    default_priority = BEFORE_REFERENCES_ARE_RESOLVED
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for step in LINK:
            step(self.env, self.document)


def _start_writing(app: Sphinx, builder: Builder) -> None:
    if builder.format == "html":
        assets.write(app, BUNDLES)


def _write(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    for step in WRITE:
        step(app, page, context, doctree)


def _register(app: Sphinx) -> None:
    for name, directive in DIRECTIVES.items():
        app.add_directive(name, directive, override=True)
    for node, visitors in NODES.items():
        app.add_node(node, html=visitors)
    for name, lexer in highlighting.LEXERS.items():
        app.add_lexer(name, lexer)
    compat.use_formatter(highlighting.Formatter)
    app.add_role("minutes", reading_time.Minutes())
    app.add_role_to_domain("glue", "num", values.GlueNumber())
    app.add_role_to_domain("glue", "var", quotes.Role())
    app.add_domain(numbering.PrmlDomain)
    app.add_domain(glossary.TermsDomain)
    app.add_html_math_renderer(
        "mathml", (mathml.visit_inline, None), (mathml.visit_block, None)
    )
    app.add_builder(compat.HtmlBuilder, override=True)
    app.add_builder(messages.Builder)
    app.add_event(compat.HtmlBuilder.WRITTEN)
    app.add_css_file("site.css", priority=AFTER_OTHER_ASSETS)
    app.add_js_file("site.js", priority=AFTER_OTHER_ASSETS, defer="defer")
    app.add_config_value("complete_chapters", [], "html")
    app.add_config_value("site_url", "", "html")
    app.add_config_value("repository_url", "", "html")
    app.add_config_value("cell_store", "", "")
    app.add_config_value("cell_jobs", 1, "")
    app.add_config_value("python_folder", "", "")
    app.add_config_value("python_manifest", "", "html")
    app.add_config_value("machinery_digest", "", "env")
    app.add_config_value("static_digest", "", "html")


def setup(app: Sphinx) -> ExtensionMetadata:
    _register(app)
    tracker = rebuild.Tracker(SHARED, COPIED)
    app.connect("config-inited", compat.keep_sphinx_serial)
    app.connect("config-inited", messages.compile_catalogues)
    app.connect("config-inited", rebuild.take_digests)
    app.connect("config-inited", editions.translate_settings)
    app.connect("config-inited", footer.check_repository)
    app.connect("config-inited", printing.find_pdf)
    app.connect("config-inited", live.find_runtime)
    app.connect("builder-inited", compat.move_executed_notebooks)
    app.connect("builder-inited", compat.allow_empty_patterns)
    app.connect("env-get-outdated", pages.run_stale)  # 1
    app.connect("env-get-outdated", tracker.pages_to_read)
    app.connect("env-before-read-docs", tracker.start_reading)
    app.connect("source-read", pages.attach_outputs)  # 2
    app.connect("autodoc-process-signature", api.hide_private)
    app.connect("autodoc-process-docstring", api.report_split_summary)
    app.connect("doctree-read", _shape, priority=BEFORE_TITLES_ARE_COPIED)  # 3
    app.connect("env-get-updated", tracker.pages_to_write)
    app.connect("env-get-updated", index.pages_to_write)
    app.connect("write-started", _start_writing)
    app.add_post_transform(_Link)  # 4
    app.connect("html-page-context", _write)  # 5
    for step in FINISH:
        app.connect(compat.HtmlBuilder.WRITTEN, step)
    app.connect("build-finished", compat.translate_copy_button)
    app.connect("build-finished", compat.skip_closed_folds)
    app.connect("build-finished", release.write, priority=AFTER_THE_LAST_FILE)
    app.connect("build-finished", tracker.finish)
    return {}
