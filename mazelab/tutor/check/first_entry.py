"""Find a first entry that holds the start, but not in the form that the loop expects."""

from __future__ import annotations

import ast
import re
from typing import Any

from mazelab.tutor.check.conduct import Conduct
from mazelab.tutor.check.lines import PUSHES, line_at, plain_text
from mazelab.tutor.check.report import Break
from mazelab.tutor.watch.read_code import understood
from mazelab.tutor.watch.read_values import is_just, is_number


def misshapen(run: Conduct) -> Break | None:
    first = run.entries[0]
    flaw = _is_no_path(run) or _has_no_field(run) or _is_unlike_the_rest(run)
    sentence = f"The queue began with {run.show(first.item)}, {flaw}."
    return run.broke_as(first, "begin", sentence) if flaw else None


def bundled(run: Conduct) -> Break | None:
    """The list of starts joined as one entry, and it crashed on that."""
    starts, item = run.problem.starts, run.entries[0].item if run.turns else None
    if not (run.outcome.error and is_just(item, list(starts))):
        return None
    where = run.lines.ran[run.entries[0].joined]
    given, line = run.search.arguments.get(where[0], {}), line_at(where)
    is_named = not line.comprehends and any(is_just(given.get(n), item) for n in line.loads)
    if not (starts[1:] or is_named):
        return None  # It may be the path of the one start.
    sentence = f"The queue began with one entry, the whole list {run.show(item)}."
    return run.broke_as(run.entries[0], "begin", sentence)


def _is_no_path(run: Conduct) -> str:
    """The loop takes an entry's last part for its cell, but the first entry is a bare cell."""
    where, first = run.lines.taking(0), run.entries[0]
    names = [name for name in line_at(where).stores if name != run.lines.queue]
    _, held = run.search.first_values.get((where[0], min(names, default="")), (0, None))
    is_flat = type(held) is list and all(map(is_number, held))
    if len(names) != 1 or not is_just(tuple(held) if is_flat else held, first.node):
        return ""
    if {*understood(where[0]).picked.get(names[0], ())} - {-1}:
        return ""
    ends = (f"{names[0]}[{index}]" for index in ("-1", f"len({names[0]}) - 1"))
    turn = {*run.lines.during(0)} if run.turns else {*run.lines.body}
    texts = "\n".join(plain_text(where) for where in run.lines.body if where in turn)
    end = next((end for end in ends if end in texts), "")
    return end and f"so `{end}` is a number, not a cell"


def _has_no_field(run: Conduct) -> str:
    """If several lines ask an entry for a field that the first one lacks, that entry is wrong."""
    error = run.outcome.error
    if not isinstance(error, AttributeError) or error.obj is not run.entries[0].item:
        return ""
    names = {*line_at(run.lines.taking(0)).stores}
    own = (w for w in run.lines.body if names & {*line_at(w).loads, *line_at(w).stores})
    asking = sum(bool(re.search(rf"(?<!self)\.{error.name}\b", plain_text(w))) for w in own)
    is_needed = error.name not in PUSHES and asking > 1
    return f"which has no `{error.name}`" * is_needed


def _is_unlike_the_rest(run: Conduct) -> str:
    """It crashed before any other entry had joined, and no line that queues makes one like it."""
    lines, first = run.lines, run.entries[0]
    error = type(run.outcome.error)
    if error not in (TypeError, ValueError, IndexError) or run.entries[1:]:
        return ""
    made = [line_at(where).added.get(lines.queue) for where in lines.pushes]
    inner = (line_at(where) for where in lines.body if lines.in_inner_loop(where))
    loops = [line for line in inner if line.loops and "range" not in line.loads]
    is_bare = type(first.item) is tuple and is_just(first.item, first.node)
    cells = {line.stores[0] for line in loops if is_bare and len(line.stores) == 1}
    if any(could_give(code, first.item, cells) for code in made):
        return ""
    if not made or made[0] is None or (lines.pushes == [run.crash_line()] and error is TypeError):
        return ""  # The one line that says how an entry looks may be the one at fault.
    return f"which is unlike the `{ast.unparse(made[0])}` that line {lines.pushes[0][1]} queues"


def could_give(code: ast.expr | None, value: Any, cells: set[str]) -> bool:
    """False only if the expression plainly gives another kind of thing. `cells` are names of cells.

    >>> code = ast.parse("(near, far + 1)", mode="eval").body
    >>> [could_give(code, v, {"near"}) for v in [((0, 0), 0), (0, (0, 0)), (0, 0), (0, 0, 0)]]
    [True, False, False, False]
    """
    match code:
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            fits = isinstance(value, tuple | list) and len(value) == len(parts)
            return fits and all(could_give(*pair, cells) for pair in zip(parts, value, strict=True))
        case ast.BinOp(right=ast.Constant(value=int())):
            return is_number(value)
        case ast.BinOp(op=ast.Add(), right=ast.List()) | ast.BinOp(op=ast.Add(), left=ast.List()):
            return type(value) is list
        case ast.Name(id=name) if name in cells:
            return not is_number(value)
    return True
