"""The ``listing`` directive, which shows functions straight from the package."""

import ast
import inspect
import pkgutil
import re
import textwrap

from docutils import nodes
from sphinx import addnodes
from sphinx.util.docutils import SphinxDirective


def _is_validation(statement: ast.stmt) -> bool:
    call = statement.value if isinstance(statement, ast.Expr | ast.Assign) else None
    name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
    return name.startswith("checks.") or name.rpartition(".")[2].startswith("_check_")


def essence(source: str) -> str:
    """Return a function's source less its docstring, annotations and validation."""
    source = textwrap.dedent(source)
    function = ast.parse(source).body[0]
    if not isinstance(function, ast.FunctionDef):
        raise TypeError("only a function or a method can be listed")
    hidden = set(range(1, function.body[0].lineno))
    for index, statement in enumerate(function.body):
        if _is_validation(statement) or (index == 0 and ast.get_docstring(function)):
            hidden.update(range(statement.lineno, (statement.end_lineno or 0) + 1))
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    lines = enumerate(source.splitlines(), start=1)
    body = "\n".join(line for number, line in lines if number not in hidden)
    body = re.sub(r"(?m)^( +\w+): \w+ = ", r"\1 = ", body)
    return f"def {function.name}({ast.unparse(function.args)}):\n" + body.strip("\n")


class Listing(SphinxDirective):
    """List the functions with the given dotted names, linked to the API reference."""

    required_arguments = 1
    optional_arguments = 5

    def run(self) -> list[nodes.Node]:
        sources = []
        links = nodes.paragraph(classes=["listing-source"], translatable=False)
        for name in self.arguments:
            try:
                function = pkgutil.resolve_name(name)
                function = getattr(function, "fget", function)
                sources.append(essence(inspect.getsource(function)))
            except (AttributeError, ImportError, TypeError) as error:
                raise self.error(f"cannot list {name}: {error}") from error
            links += addnodes.pending_xref(
                "",
                nodes.literal("", name.removeprefix("prmlbook.")),
                refdomain="py",
                reftype="obj",
                reftarget=name,
            )
            links += nodes.Text(" ")
        code = "\n\n".join(sources)
        block = nodes.literal_block(code, code, language="python")
        return [nodes.container("", links, block, classes=["listing"])]
