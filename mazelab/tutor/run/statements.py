"""A learner's text as Python reads it, so that its layout plays no part in a diagnosis.

A statement may be wrapped over several lines. The tutor knows it by the first of them, and calls
that "a line" too. Of a compound statement, such as an `if`, only the head counts.
"""

from __future__ import annotations

import ast
import dis
import linecache
import textwrap
import warnings
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from types import CodeType

_STATEMENTS = ast.stmt, ast.ExceptHandler, ast.match_case
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_WORDING = {"print", "len", "list", "str", "repr", "sorted", "format", "join"}
_QUOTED = 10  # The most lines of one statement.


@dataclass
class Statement:
    lines: range
    nodes: list[ast.AST] = field(default_factory=list)  # Two, in `if seen: continue`.

    @property
    def node(self) -> ast.AST | None:
        return self.nodes[0] if self.nodes else None

    @cached_property
    def text(self) -> str:
        """On one line, with the usual spaces, and with no comment or needless brackets."""
        return " ".join(ast.unparse(node).partition("\n")[0] for node in self.nodes)


class Source:
    """A cell or a file.

    >>> source = Source(["if (a  # Why.\\n", "    and b):\\n", "\\n", "    go( )\\n"])
    >>> source.first(2), source.statement(2).text, source.after(1)
    (1, 'if a and b:', 4)
    """

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        try:
            with warnings.catch_warnings(action="ignore"):  # Python gave them as it ran the text.
                tree = ast.parse("".join(lines))
        except (SyntaxError, ValueError, RecursionError):
            tree = ast.parse("")
        nodes = [node for node in ast.walk(tree) if isinstance(node, _STATEMENTS)]
        self._at: dict[int, Statement] = {}
        for (first, _, last), node in sorted(((_span(n), n) for n in nodes), key=lambda p: p[0]):
            statement = self._at.get(first) or Statement(range(first, first))
            statement.nodes.append(node)
            while self.text(last + 1).lstrip().startswith((")", "]")):  # As after `if (`.
                last += 1
            statement.lines = range(statement.lines.start, max(statement.lines.stop, last + 1))
            self._at |= dict.fromkeys(statement.lines, statement)
        pairs = (pair for node in nodes for block in _blocks(node) for pair in pairwise(block))
        # The lines that only print, on the way to another statement. They are no part of a search.
        self.asides = {
            one.lineno for one, _ in pairs if self._at[one.lineno].nodes == [one] if _prints(one)
        }
        self.firsts = [n for n in self._at if self.first(n) == n and n not in self.asides]
        self.has_a_while = any(isinstance(node, ast.While) for node in nodes)
        definitions = (node for node in nodes if isinstance(node, _DEFINITIONS))
        self.defines = {(d.name, [*d.decorator_list, d][0].lineno): d for d in definitions}

    def text(self, number: int) -> str:
        """One line as it was typed; empty if Python did not keep it."""
        return self.lines[number - 1].rstrip() if 0 < number <= len(self.lines) else ""

    def quoted(self, number: int) -> str:
        """That line, with the rest of its statement if it is the first of several."""
        lines = self.statement(number).lines if self.first(number) == number else range(0)
        text = "\n".join(map(self.text, lines[:_QUOTED] or [number]))
        return textwrap.dedent(text).strip() + " …" * (len(lines) > _QUOTED)

    def statement(self, number: int) -> Statement:
        return self._at.get(number) or Statement(range(number, number + 1))

    def first(self, number: int) -> int:
        """The line on which this line's statement begins."""
        return self._at[number].lines.start if number in self._at else number

    def after(self, number: int) -> int:
        return next((first for first in self.firsts if first > number), number + 1)

    def before(self, number: int) -> int:
        return next((first for first in reversed(self.firsts) if first < number), number - 1)

    def within(self, block: list[ast.stmt]) -> list[int]:
        """The lines of these statements, and of those inside them."""
        return [n for n in self.firsts if block[0].lineno <= n <= (block[-1].end_lineno or 0)]


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    return [getattr(node, name, []) for name in ("body", "orelse", "finalbody")]


def _prints(node: ast.stmt) -> bool:
    """Whether it is a `print` that changes nothing."""
    match node:
        case ast.Expr(ast.Call(ast.Name("print"))):
            calls = (ast.unparse(each.func) for each in ast.walk(node) if type(each) is ast.Call)
            return all(name.rpartition(".")[2] in _WORDING for name in calls)
    return False


def _span(node: ast.stmt | ast.ExceptHandler | ast.match_case) -> tuple[int, int, int]:
    """The line and the column where it begins, and the last line of its head."""
    first = node.pattern if isinstance(node, ast.match_case) else node
    parts = [*ast.iter_child_nodes(node)]
    head = [part for part in parts if not isinstance(part, _STATEMENTS)]
    inside = (each for part in head for each in ast.walk(part)) if head != parts else [node]
    last = max([first.lineno, *(getattr(each, "end_lineno", 0) for each in inside)])
    return first.lineno, first.col_offset, last


def definition_of(code: CodeType) -> ast.AST | None:
    return source_of(code).defines.get((code.co_name, code.co_firstlineno))


def source_of(code: CodeType) -> Source:
    """The text that this code was made from; or an empty one, if that is not to be had."""
    return _source_of(code, id(code))  # Code from two cells can be equal.


@lru_cache(256)
def _source_of(code: CodeType, _: int) -> Source:
    linecache.checkcache(code.co_filename)  # A module may have been edited, and loaded again.
    source = _parsed(tuple(linecache.getlines(code.co_filename)))
    is_there = code.co_name[0] == "<" or (code.co_name, code.co_firstlineno) in source.defines
    # Any text under the name "<string>" belongs to some other code.
    return source if is_there and code.co_filename != "<string>" else _parsed(())


@lru_cache(32)
def _parsed(lines: tuple[str, ...]) -> Source:
    return Source([*lines])


def instructions(code: CodeType) -> tuple[tuple[dis.Instruction, int], ...]:
    """Each with the line of its statement, or 0."""
    return _instructions(code, source_of(code))


@lru_cache(256)
def _instructions(code: CodeType, source: Source) -> tuple[tuple[dis.Instruction, int], ...]:
    steps = dis.get_instructions(code)
    return tuple((s, source.first((s.positions and s.positions.lineno) or 0)) for s in steps)
