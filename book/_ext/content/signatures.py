"""Signatures in the API reference."""

import inspect
from typing import Any

from sphinx.application import Sphinx


def hide_private(
    app: Sphinx, kind: str, name: str, value: Any, *rest: Any
) -> tuple[str, None] | None:
    """Show no signature for a class with private fields: only the package makes one."""
    if kind == "class" and any(
        parameter.startswith("_") for parameter in inspect.signature(value).parameters
    ):
        return "", None
    return None
