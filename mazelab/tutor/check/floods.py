"""Hold a count of regions against the rules. There one flood follows another, and has no goal."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Any

from mazelab.tutor.check.conduct import Conduct, Problem, listed
from mazelab.tutor.check.intruders import let_in
from mazelab.tutor.check.joining import first_lost
from mazelab.tutor.check.lines import Where, line_at
from mazelab.tutor.check.report import Break
from mazelab.tutor.run.call import shown
from mazelab.tutor.watch.read_values import is_just
from mazelab.tutor.watch.record import Watched
from mazelab.tutor.watch.search import Search
from mazelab.words import count


def first_break_in_floods(trace: Watched, problem: Problem, regions: int) -> Break | None:
    """The call is known to have failed. The problem's starts are all the floor cells."""
    search = trace.search
    if search.kind == "calls":
        return never_came_to(trace, problem) if _branches(search) else None
    if not search.turns:
        return None
    run = Conduct(trace, problem)
    if "plain" not in search.reading:
        return _begun_with_numbers(run)
    if run.seeds[1:]:
        return None  # This may be the land that is left, and no flood's queue.
    floods = sum(entry.parent < 0 for entry in run.entries)
    if run.outcome.returned and not is_just(run.outcome.value, floods):
        if floods != regions or let_in(run) or _one_too_many(run):
            return None  # Whatever the floods did, it is not they that were counted.
        text = f"It flooded {count(floods, 'region')}, but returned {shown(run.outcome.value)}."
        return run.broke("answer", text, _counting(run))
    broken = let_in(run)
    if broken and broken.rule == "join":  # A neighbour that is missed may be in an earlier flood.
        broken = replace(broken, doubtful=floods > 1)
    return broken or (_one_too_many(run) or _one_too_few(run) if run.outcome.returned else None)


def _branches(search: Search) -> bool:
    """Whether one call may make several, as in a flood and not in a walk up to a root."""
    taking = search.taking()
    lines = taking.code.lines.values() if taking else ()
    calling = [line for line in lines if taking and taking.code.code.co_name in line.loads]
    return bool(calling[1:]) or any(line.loops for line in lines)


def never_came_to(trace: Watched, problem: Problem) -> Break | None:
    """In any order of visits: a neighbour that had not joined by the end of its region's search."""
    search, joined = trace.search, set[Any]()
    if "plain" not in search.reading or not trace.outcome.returned:
        return None
    if any(entry.turn is None or entry.parent < 0 > entry.step for entry in search.entries[1:]):
        return None  # Or we could not say that it came to each of these, one from another.
    for _, own in groupby(zip(search.roots(), search.entries, strict=True), key=itemgetter(0)):
        fresh = [
            e for _, e in own if e.node and e.node not in joined and not problem.barred(e.node)
        ]
        joined |= {entry.node for entry in fresh}
        ways = [
            (entry.node, beside) for entry in fresh for beside in problem.neighbours(entry.node)
        ]
        if any(problem.goal in way for way in ways):
            return None  # It may have seen the goal, and not have gone there.
        for node, beside in (way for way in ways if way[1] not in joined):
            sentence = f"This search came to {node}, but not to its open neighbour {beside}."
            return Break(None, sentence, len(search.turns))
    return None


def _counting(run: Conduct) -> Where:
    """The line that began the count amiss, or that last changed it; or else the `return`."""
    last = next(where for where in reversed(run.lines.ran) if where[0] is run.lines.ran[0][0])
    match [*line_at(last).loads]:
        case [name] if counts := run.search.counts.get(name):
            tick, value = counts[0 if counts[0][1] else -1]
            return run.lines.ran[tick] if value else last
    return last


def _begun_with_numbers(run: Conduct) -> Break | None:
    """As `deque([r, c])` does."""
    first = tuple(entry.item for entry in run.entries if entry.joined == run.entries[0].joined)
    is_a_cell = any(is_just(first, cell) for cell in run.problem.starts)
    if not (is_a_cell and isinstance(run.outcome.error, TypeError) and len(run.turns) == 1):
        return None
    sentence = f"The queue began with two entries, {listed(first)}, and not with the cell {first}."
    return run.broke_as(run.entries[0], "begin", sentence)


def _one_too_few(run: Conduct) -> Break | None:
    """It may be the scan that is at fault, or what marks a cell as seen."""
    flooded = {entry.node for entry in run.entries}
    missed = next((cell for cell in run.problem.starts if cell not in flooded), None)
    sentence = f"{missed} is floor, but no flood began there or reached it."
    return Break(None, sentence, len(run.turns)) if missed else None


def _one_too_many(run: Conduct) -> Break | None:
    """The first flood that began in no new region, or came after one that was left unfinished."""
    for index, entry in enumerate(run.entries):
        if entry.parent >= 0 or entry.node is None:
            continue
        earlier = {each.node for each in run.entries[:index]}
        why = run.problem.barred(entry.node) or "had been flooded already" * (entry.node in earlier)
        if why:
            own = (w for w in run.lines.ran[entry.joined :: -1] if w[0] is run.lines.ran[0][0])
            sentence = f"A flood began at {entry.node}, which {why}."
            return Break(None, sentence, entry.step + 1, next(own))  # It may call a helper there.
        if broken := first_lost(run, entry.step + 1, earlier):
            return broken
    return None
