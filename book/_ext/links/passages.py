"""Give each paragraph, table row and block of code an address."""

from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from _ext.content.figures import picture

_WHOLE = (nodes.TextElement, nodes.row, nodes.citation)
_UNREAD = (picture, nodes.raw, nodes.Invisible, addnodes.toctree, nodes.system_message)


def passages(node: nodes.Element) -> Iterator[nodes.Element]:
    """Yield, in order, the blocks that a reader can be sent to."""
    for child in node.children:
        if not isinstance(child, nodes.Element) or isinstance(child, _UNREAD):
            continue
        if "no-search" in child["classes"] and not isinstance(child, nodes.math_block):
            continue
        if isinstance(child, _WHOLE) or "term" in child:
            yield child
        else:
            yield from passages(child)


def _addressed(passage: nodes.Element) -> nodes.Element:
    """A heading stands for its section, a caption its figure, a line its list item."""
    parent = passage.parent
    heads = isinstance(passage, (nodes.title, nodes.caption)) and parent["ids"]
    alone = isinstance(parent, nodes.list_item) and len(parent) == 1
    return parent if heads or alone else passage


def anchor_of(passage: nodes.Element) -> str:
    return str(next(iter(_addressed(passage)["ids"]), ""))


def address_passages(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Count them off, so that every edition has the same addresses."""
    for number, passage in enumerate(passages(doctree)):
        if not anchor_of(passage) and not isinstance(passage, nodes.math_block):
            _addressed(passage)["ids"].append(f"p-{number}")
