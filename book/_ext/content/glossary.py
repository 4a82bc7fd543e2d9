"""The ``glossary-table`` directive: one table of terms, the same in every edition."""

from docutils import nodes
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective

from _ext.links.numbering import title_of


def _row(*cells: str) -> nodes.row:
    texts = (nodes.paragraph("", str(cell), translatable=False) for cell in cells)
    return nodes.row("", *(nodes.entry("", text) for text in texts))


class GlossaryTable(SphinxDirective):
    """Each line is "English | Korean | section number"."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        body = nodes.tbody()
        for line in self.content:
            if len(cells := [cell.strip() for cell in line.split("|")]) != 3:
                raise self.error(f"write {line!r} as 'English | Korean | section'")
            body += _row(*cells[:2], title_of("section", cells[2]))
        head = nodes.thead("", _row(_("English"), _("Korean"), _("Explained in")))
        columns = (nodes.colspec(colwidth=1) for _column in range(3))
        group = nodes.tgroup("", *columns, head, body, cols=3)
        return [nodes.table("", group, classes=["colwidths-auto"])]
