"""A function's bytecode, in words that are the same for every version of Python.

It is there even where the source is not, as at the plain prompt or after `exec`.
"""

from __future__ import annotations

import ast
import dis
from collections.abc import Iterator
from types import CodeType
from typing import Any

from mazelab.tutor.run.statements import instructions

_NAMED = {*dis.hasname, *dis.haslocal, *dis.hasfree}
_IDLE = {"EXTENDED_ARG", "PRECALL", "PUSH_NULL", "TO_BOOL", "NOP", "NOT_TAKEN"}
_WORK = {"CALL", "FOR_ITER", "STORE_SUBSCR", "BUILD_LIST", "MAP_ADD", "YIELD_VALUE"}
_SUMS = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult}

Word = tuple[str, Any, int]  # A verb, what it acts on, and the line.
Target = ast.Subscript | ast.Attribute


def words_of(code: CodeType) -> Iterator[Word]:
    for step, number in instructions(code):
        op, value = step.opname, step.argval
        if op in ("LOAD_CONST", "LOAD_SMALL_INT"):
            yield "constant", value, number
        elif op == "BINARY_SUBSCR" or step.argrepr == "[]":
            yield "index", None, number
        elif op in ("LOAD_ATTR", "LOAD_METHOD"):
            yield "attribute", value, number
        elif step.opcode in _NAMED and op not in ("STORE_ATTR", "LOAD_FAST_AND_CLEAR"):
            verbs = [word.lower() for word in op.split("_") if word in ("LOAD", "STORE")]
            for verb, name in zip(verbs, value if type(value) is tuple else [value], strict=False):
                yield verb, name, number
        elif op not in _IDLE:
            yield op, step.argrepr if op == "BINARY_OP" else value, number


def assignment(words: list[Word]) -> tuple[Target, list[Word]] | None:
    """The place that the last of a line's words fills, and the words of the value put there.

    >>> line = list(words_of(compile("far[r][c + 1] = near + 1", "", "exec")))
    >>> target, value = assignment(line[: [word[0] for word in line].index("STORE_SUBSCR") + 1])
    >>> ast.unparse(target), [name for verb, name, _ in value if verb == "load"]
    ('far[r][c + 1]', ['near'])
    """
    *rest, (verb, name, _) = words
    verbs, value = [word[0] for word in rest], None
    if verbs[-1:] == ["SWAP"] and "COPY" in verbs:  # As in `+=`, where the place comes first.
        rest, value = rest[: verbs.index("COPY")], rest[verbs.index("COPY") :]
    rest.append(("index", None, 0) if verb == "STORE_SUBSCR" else ("attribute", name, 0))
    target = last_place(rest)
    return (target, value or rest) if target else None


def scans_in(code: CodeType) -> set[int]:
    """The lines of each `for` that only looks through its items: for the goal, or to print them."""
    steps = instructions(code)
    printing = {line for step, line in steps if step.argval == "print"}
    scans = set()
    for loop, top in (pair for pair in steps if pair[0].opname == "FOR_ITER"):
        body = [(step, line) for step, line in steps if loop.offset < step.offset < loop.argval]
        does = {step.opname for step, line in body if line not in printing}
        prints = any(line in printing for _, line in body)
        adds_up = "BINARY_OP" in does and "BUILD_TUPLE" not in does  # But makes no cell.
        sums = (s for s, _ in body if s.opname == "BINARY_OP" and s.argrepr != "[]")
        makes = does & {"LIST_APPEND", "SET_ADD"} and (any(sums) or "BUILD_TUPLE" in does)
        if does.isdisjoint(_WORK) and not makes and (prints or adds_up or "COMPARE_OP" in does):
            scans.add(top)
    return scans


def last_place(words: list[Word]) -> Target | None:
    """Take the last expression off the list, if it is one such as `table[r][c]` or `node.far`."""
    target = last_expression(words)
    return target if isinstance(target, Target) else None


def last_expression(words: list[Word]) -> ast.expr | None:
    try:
        return _popped(words)
    except LookupError:
        return None


def _popped(words: list[Word]) -> ast.expr:
    """Take the last expression off the list. Raises LookupError unless it is a plain one."""
    verb, value, _ = words.pop()
    match verb:
        case "load":
            return ast.Name(value)
        case "constant":
            return ast.Constant(value)
        case "attribute":
            return ast.Attribute(_popped(words), value)
        case "index":
            key = _popped(words)
            return ast.Subscript(_popped(words), key)
        case "BUILD_TUPLE" | "BUILD_LIST":
            kind = ast.Tuple if verb == "BUILD_TUPLE" else ast.List
            return kind([_popped(words) for _ in range(value)][::-1])
        case "BINARY_OP":
            right = _popped(words)
            return ast.BinOp(_popped(words), _SUMS[value](), right)
        case "CALL" if value == 1:
            argument = _popped(words)
            return ast.Call(_popped(words), [argument], [])
    raise LookupError
