"""Find the line that let one cell in or kept it out, in a call that is no whole search."""

from __future__ import annotations

import ast
from copy import deepcopy
from dataclasses import replace

from mazelab.core.maze import Cell
from mazelab.tutor.check.evidence import with_evidence
from mazelab.tutor.check.lines import Where, breaks, condition, heads_over, loops_over, syntax
from mazelab.tutor.check.report import Break
from mazelab.tutor.check.sieves import given_by
from mazelab.tutor.check.tasks.task import Attempt
from mazelab.tutor.watch.freezing import variables_at, worked_out
from mazelab.tutor.watch.read_values import is_just
from mazelab.tutor.watch.traces import Watched

_MOST = 12  # The lines that add something, and are looked at.


def let_in_at(attempt: Attempt, cell: Cell, broken: Break) -> Break:
    """With the last line that added this cell, and the tests that it had passed."""
    if (trace := _as_a_whole(attempt)) is None:
        return broken
    search, own = trace.search, _own_ticks(trace)
    adds = [(t, value) for t in own if (value := _added_by(search.line(t)))]
    for tick, value in reversed(adds[:_MOST]):
        names = variables_at(attempt.function, deepcopy(attempt.arguments), search, tick)
        outcome = worked_out(ast.unparse(value), names)
        if outcome.returned and is_just(outcome.original(), cell):
            latest = {search.line(each): each for each in own if each < tick}
            heads = (head for head in heads_over(search.line(tick)) if condition(head))
            tests = tuple(latest[head] for head in heads if head in latest)
            placed = replace(broken, rule="keep-out", where=search.line(tick), tests=tests)
            found = with_evidence(placed, attempt.function, attempt.arguments, trace) or placed
            return replace(found, rule=broken.rule)
    return broken


def kept_out_at(attempt: Attempt, cell: Cell, broken: Break) -> Break:
    """With the test that turned this cell away, or else the line that cut a `for` short."""
    if (trace := _as_a_whole(attempt)) is None:
        return broken
    placed = replace(broken, rule="join", where=trace.search.line(0), node=cell, lost=cell)
    found = with_evidence(placed, attempt.function, attempt.arguments, trace)
    if found and found.tested and found.sentence != broken.sentence:
        return replace(found, rule=broken.rule)
    for where in map(trace.search.line, _own_ticks(trace)):
        if (breaks(where) or isinstance(syntax(where), ast.Return)) and loops_over(where):
            return replace(
                broken, sentence=f"{broken.sentence} This line cut a loop short.", where=where
            )
    return broken


def _as_a_whole(attempt: Attempt) -> Watched | None:
    trace = attempt.watched
    if trace is None or not trace.search.ran:
        return None
    return trace.read_as(replace(trace.search, turns=[], cell_in=None))


def _own_ticks(trace: Watched) -> list[int]:
    """Those at which a line of the function itself began."""
    search, (home, _) = trace.search, trace.search.line(0)
    return [t for t in range(search.ticks) if search.line(t)[0] is home and search.begins(t)]


def _added_by(where: Where) -> ast.expr | None:
    node = syntax(where)
    return given_by(node) if node else None
