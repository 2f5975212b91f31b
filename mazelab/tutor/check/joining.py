"""Find a neighbour that should have joined the queue, and whose loss did harm."""

from __future__ import annotations

from typing import Any

from mazelab.tutor.check.conduct import Conduct, Problem
from mazelab.tutor.check.lines import filled_by, is_an_elif, line_at
from mazelab.tutor.check.missing_numbers import unnumbered
from mazelab.tutor.check.neighbour_loop import lost_at
from mazelab.tutor.check.passed_goal import (
    idle_at_the_goal,
    passed_the_goal,
    seen_by,
    true_too_soon,
)
from mazelab.tutor.check.report import Break
from mazelab.tutor.watch.read_code import understood
from mazelab.tutor.watch.read_values import atoms
from mazelab.tutor.watch.record import Watched


def left_out(run: Conduct) -> Break | None:
    if not (run.turns and (missed := _missed(run, run.lines.finished_last_step()))):
        return None
    step, beside = missed
    entry = run.turns[step].entry
    if beside == run.problem.goal:
        is_counted = run.arrival is None and run.said is not None and not run.gave_up
        seen = filter(run.lines.in_inner_loop, seen_by(run, run.turns[step].ended))
        if not is_counted and (test := run.lines.idle_goal_test(step) or next(seen, None)):
            met = f"{run.dequeue(step)} found {run.ends[1]}, {beside}"
            return passed_the_goal(run, step, met, test, doubt=True)
        if is_counted:  # It may never be meant to join.
            return _beside_the_goal(run, step)
    if test := true_too_soon(run, step):
        sentence = f"{run.took(step)}, which is not beside {run.ends[1]}, but this test was true."
        return Break("stop", f"{sentence} So {beside} did not join.", step + 1, test)
    broken = did_not_join(run, step, beside)
    return _marked_too_soon(run, step, beside) or unnumbered(run, entry, broken.where) or broken


def first_lost(run: Conduct, steps: int, joined: set[Any]) -> Break | None:
    """In so many steps, taken in any order: a neighbour that is not among those which joined."""
    for step, turn in enumerate(run.turns[:steps]):
        for beside in run.beside(turn.entry) if run.lawful[turn.entry] else []:
            if beside not in joined:
                return did_not_join(run, step, beside)
    return None


def did_not_join(run: Conduct, step: int, beside: Any, sentence: str = "") -> Break:
    (where, why, within, _), tests = lost_at(run, step, place := run.problem.place(beside))
    is_found = within and not (where and is_an_elif(where))  # An `if` above it had a say too.
    node = None if is_found or not run.is_lawful_in(step) else place
    sentence = (sentence or _missing(run, step, beside)) + why
    return Break("join", sentence, step + 1, where, tests=tests, node=node, lost=place, aside=why)


def seen_to_be_left_out(run: Conduct) -> Break | None:
    """The same in a search of any shape. It breaks the rule only if the step came to a `for`."""
    if not (missed := _missed(run, last_is_over=run.gave_up)):
        return None
    step, beside = missed
    turn = run.turns[step]
    (code, taking), *rest = run.lines.ran[turn.began : turn.ended]
    first = taking + (run.lines.queue not in line_at((code, taking)).indices)
    loops = (w for w in rest if w[0] is code and w[1] >= first and line_at(w).loops)
    where = None if beside == run.problem.goal else next(loops, None)  # A goal need not join.
    return Break(where and "join", _missing(run, step, beside), step + 1, where, not where)


def shuns_the_goal(trace: Watched, problem: Problem) -> bool:
    """Whether every cell on its way to the goal joined, but not the goal: that can be a style."""
    joined = {entry.node for entry in trace.search.entries}
    distance = problem.distances()
    nearer = {node for node, moves in distance.items() if moves < distance[problem.goal]}
    if problem.goal in joined or not nearer <= joined:
        return False
    if Conduct(trace, problem).lines.awaits_the_goal():
        return False
    # A goal that has the same mark as other cells has only been taken for seen.
    marks = [(w.key == problem.goal, (w.name, atoms(w.value))) for w in trace.search.writes]
    return {mark for own, mark in marks if own}.isdisjoint(mark for own, mark in marks if not own)


def up_to_the_goal(run: Conduct, broken: Break) -> Break:
    """A search that shuns its goal may have seen it unknown to us. Blame nothing after that."""
    for step, turn in enumerate(run.turns[: broken.step]):
        if run.on_time(turn.entry) and run.problem.goal in run.beside(turn.entry):
            return _beside_the_goal(run, step)
    return broken


def _beside_the_goal(run: Conduct, step: int) -> Break:
    if run.gave_up and (idle := idle_at_the_goal(run, step)):
        sentence = f"{run.took(step)}, which is beside {run.ends[1]}. This line returned nothing."
        return Break(None, sentence, step + 1, idle)
    joined = any(e.node == run.problem.goal and e.step <= step for e in run.entries)
    then = f" {run.problem.goal} did not join the queue." * (run.gave_up and not joined)
    then = then or " Look at what it did from there."
    return Break(None, f"{run.took(step)}, which is beside {run.ends[1]}.{then}", step + 1)


def _missed(run: Conduct, last_is_over: bool) -> tuple[int, Any] | None:
    """The first step that lost a node of a shortest route, and that node."""
    if run.found:
        return None
    joined = {entry.node: entry.step for entry in reversed(run.entries)}  # The first time.
    timely = {entry.node for index, entry in enumerate(run.entries) if run.on_time(index)}
    # Of two states in one place, each on a shortest route, either will do.
    in_time = {(run.problem.place(node), run.truth[node]) for node in timely & run.on_the_way}
    for step, turn in enumerate(run.turns if last_is_over else run.turns[:-1]):
        node = run.entries[turn.entry].node
        for beside in run.beside(turn.entry) if run.on_time(turn.entry) else []:
            needed = beside in run.on_the_way and run.truth[beside] > run.truth[node]
            needed = needed and (run.problem.place(beside), run.truth[beside]) not in in_time
            if needed and joined.get(beside, step + 1) > step:
                return step, beside
    return None


def _missing(run: Conduct, step: int, beside: Any) -> str:
    return f"{run.took(step)}. {beside} is open and unseen, but it did not join."


def _marked_too_soon(run: Conduct, step: int, node: Any) -> Break | None:
    """A line above the loop, which ran once, put this node in a table in place of the start.

    That is a bad beginning, a bad mark and a lost neighbour at once, so no one rule is blamed.
    """
    lines, began = run.lines, run.turns[0].began
    early = [write for write in run.search.writes if write.tick < began]
    for write in (write for write in early if write.key == node):
        where = lines.ran[write.tick]
        alone = sum(o.name == write.name and o.table is write.table for o in early) == 1
        if not alone or run.entries[0].key != run.seeds[0] or lines.uses_queue(where):
            continue
        own = ((code, at) for code in run.search.codes for at in understood(code).lines)
        marking = [*lines.body, *(each for each in own if each[0] not in (lines.home, where[0]))]
        if not any(write.name in filled_by(each) for each in marking):
            continue  # It is no record of what has been seen.
        why = f" It was marked in `{write.name}` before any dequeue."
        return Break(None, _missing(run, step, node) + why, step + 1, where)
    return None
