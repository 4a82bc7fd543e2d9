"""Write a resolved doctree as the plain Markdown that Jupyter reads."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby

from docutils import nodes

from _ext.content.boxes import fold, summary


@dataclass
class CellMark:
    """Where the code cell with this index in the page's notebook belongs."""

    index: int
    hidden: bool = False


def inline(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        text = re.sub(r"([\\`*_$\[\]|])", r"\\\1", node.astext())
        return escape(text.replace("\n", " "), quote=False)
    text = "".join(inline(child) for child in node.children)
    match node:
        case nodes.math():
            return f"${node.astext()}$"
        case nodes.literal():
            return f"`{node.astext()}`"
        case nodes.strong():
            return f"**{text}**"
        case nodes.emphasis():
            return f"*{text}*"
        case nodes.inline() if "kind" in node["classes"]:
            return f"{text}:"
        case nodes.inline() if "caption-number" in node["classes"]:
            return f"**{text}**"
        # A link into the site would be dead in a file that has left it.
        case nodes.reference() if node.get("refuri", "").startswith("http"):
            return f"[{text}]({node['refuri']})"
    return text


def _text(node: nodes.Node) -> str:
    return "\n\n".join(b for b in _children(node) if isinstance(b, str))


def _children(node: nodes.Node, depth: int = 0) -> Iterator[str | CellMark]:
    for child in node.children:
        yield from blocks(child, depth)


def _table(table: nodes.table) -> str:
    rows = [[_text(entry) for entry in row] for row in table.findall(nodes.row)]
    rows.insert(1, ["---"] * len(rows[0]))
    # A bar inside maths would end the cell.
    rows = [[re.sub(r"(?<!\\)\|", r"\\vert ", cell) for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _fold(node: fold, depth: int) -> Iterator[str | CellMark]:
    """Fold each run of prose, and collapse the cells between the runs."""
    title = node[0].astext()
    runs = groupby(_children(node, depth), key=lambda block: isinstance(block, str))
    for is_prose, run in runs:
        if is_prose:
            body = "\n\n".join(map(str, run))
            yield f"<details><summary>{escape(title)}</summary>\n\n{body}\n\n</details>"
        else:
            yield from (CellMark(b.index, True) for b in run if isinstance(b, CellMark))


def blocks(node: nodes.Node, depth: int = 0) -> Iterator[str | CellMark]:
    """Yield the Markdown of each block, and a mark for each code cell."""
    match node:
        case nodes.container() if "cell_index" in node:
            yield CellMark(node["cell_index"], "tag_hide-input" in node["classes"])
        case nodes.figure() if "after_cell" in node:  # the cell itself shows the rest
            yield CellMark(node["after_cell"], True)
            for part in node.children[1:]:
                yield from blocks(part)
        case summary() | nodes.Invisible() | nodes.raw():
            pass
        case fold():
            yield from _fold(node, depth)
        case nodes.section():
            yield f"{'#' * (depth + 1)} {inline(node[0])}"
            for child in node.children[1:]:
                yield from blocks(child, depth + 1)
        case nodes.title():
            yield f"**{inline(node)}**"
        case nodes.math_block():
            number = node.get("prml_number")
            tag = f" \\tag{{{number}}}" if number else ""
            yield f"$$\n{node.astext().strip()}{tag}\n$$"
        case nodes.literal_block() | nodes.doctest_block():
            language = "python" if node.get("language", "").startswith("py") else ""
            yield f"```{language}\n{node.astext()}\n```"
        case nodes.TextElement():
            yield inline(node)
        case nodes.bullet_list() | nodes.enumerated_list():
            mark = "-  " if isinstance(node, nodes.bullet_list) else "1. "
            items = (textwrap.indent(_text(item), "   ")[3:] for item in node.children)
            yield "\n".join(mark + item for item in items)
        case nodes.table():
            yield _table(node)
        case nodes.Admonition() | nodes.block_quote():
            yield textwrap.indent(_text(node), "> ", lambda line: True)
        case _:
            yield from _children(node, depth)
