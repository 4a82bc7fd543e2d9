"""What several of the extensions need."""

from typing import Any

from docutils import nodes
from sphinx.util.typing import ExtensionMetadata

PARALLEL_SAFE = ExtensionMetadata(parallel_read_safe=True, parallel_write_safe=True)


def notebook_client(document: nodes.document) -> Any:
    """Return myst-nb's client for the page being parsed, or None if it has no cells."""
    renderer = document.get("nb_renderer")
    return renderer.renderer.nb_client if renderer else None


def execution_failed(document: nodes.document) -> bool:
    """Tell whether a cell raised. Its later outputs are then missing, as expected."""
    client = notebook_client(document)
    return bool(client and not client.exec_metadata["succeeded"])


def tag(text: str, kind: str) -> nodes.inline:
    """Return a generated label, which is never turned into a link."""
    return nodes.inline("", text, classes=[kind], verbatim=True)


def N_(message: str) -> str:
    """Mark a message for the catalogue without translating it yet."""
    return message
