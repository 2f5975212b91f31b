"""Find what a function writes to no effect. That shows in the text, so it is true on any maze."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from types import CodeType

from mazelab.tutor.check.lines import names_in
from mazelab.tutor.run.statements import source_of

_MAKES_ANEW = "reversed", "sorted"


def idle_lines(code: CodeType) -> Iterator[tuple[int, str]]:
    """The number of each, and what follows "This line"."""
    definition = source_of(code).defines.get((code.co_name, code.co_firstlineno))
    if not isinstance(definition, ast.FunctionDef):
        return
    for node in ast.walk(definition):
        match node:
            case ast.Expr(ast.Attribute(_, name)):
                yield node.lineno, f"names `{name}`, but does not call it: that takes ()"
            case ast.Expr(ast.Compare(ops=[ast.Eq()])):
                yield node.lineno, "only compares, with `==`. To store a value takes one `=`"
            case ast.Expr(ast.Call(ast.Name(name))) if name in _MAKES_ANEW:
                yield node.lineno, f"does not keep what {name}() gives, and changes nothing"
            case ast.Return(ast.Call(ast.Name("print"))):
                yield node.lineno, "returns what print() gives, and that is always None"
            case ast.FunctionDef(name) if node is not definition and not node.decorator_list:
                if name not in names_in(definition) and node in definition.body:
                    yield node.lineno, f"defines `{name}`, but nothing calls it"
            case ast.For(ast.Name(name), over, body) if name in names_in(over):
                if any(_reads(each, name) for each in body):
                    why = f"gives `{name}` a new value, so in the loop the earlier `{name}` is lost"
                    yield node.lineno, why


def unused_argument(code: CodeType) -> str:
    """The first that no line of the function reads."""
    definition = source_of(code).defines.get((code.co_name, code.co_firstlineno))
    if not isinstance(definition, ast.FunctionDef):
        return ""
    names = [each.arg for each in definition.args.args if each.arg not in ("self", "cls")]
    return next((n for n in names if n[0] != "_" and not _reads(definition, n)), "")


def _reads(node: ast.AST, name: str) -> bool:
    changed = (each.target for each in ast.walk(node) if isinstance(each, ast.AugAssign))
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name) and each.id == name)
    return any(isinstance(each.ctx, ast.Load) for each in names) or name in names_in(*changed)
