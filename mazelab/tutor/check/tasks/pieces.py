"""The tasks that ask for one piece of a search, and not for the whole."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelab.core.graph import bfs_graph
from mazelab.core.maze import Cell, apart
from mazelab.tutor.check.report import Break, Report
from mazelab.tutor.check.tasks.exercise import Exercise, Inspected
from mazelab.tutor.check.tasks.grids import Grid, barred, floor_of, grids, stepping
from mazelab.tutor.check.tasks.task import Arguments, Attempt, Sitting, Task
from mazelab.tutor.check.tasks.values import alike, written
from mazelab.tutor.run.call import run, shown
from mazelab.tutor.run.source import rebound
from mazelab.tutor.watch.answers import whole
from mazelab.tutor.watch.read_values import is_number

Mask = NDArray[np.bool_]


def _starts(chance: Random, side: int) -> Iterator[tuple[Grid, Cell]]:
    """Open and walled grids of every shape, each with a cell to start from."""
    yield [[0] * 3 for _ in range(3)], (1, 1)
    for grid in grids(chance, side, (0, 0.3)):
        yield grid, chance.choice(floor_of(grid))


def _cells(value: Any) -> list[Cell] | None:
    """`value` as a list of tuples, if it is a collection of cells."""
    try:
        pairs = [(whole(row), whole(col)) for row, col in value]
    except (TypeError, ValueError):
        return None
    cells = [(row, col) for row, col in pairs if row is not None and col is not None]
    return cells if len(cells) == len(pairs) else None


class _Piece(Exercise):
    _is_search = False
    budget = 30_000


class _Reading(_Piece):
    """A piece that must leave its first argument as it was."""

    def _right(self, attempt: Attempt, sitting: Sitting) -> bool:
        return super()._right(attempt, sitting) and alike(attempt.arguments[0], attempt.given[0])


class _Neighbours(_Reading, Inspected):
    def _smallest(self, wrong: list[Attempt], sitting: Sitting) -> Attempt:
        """The middle of a room tests the moves apart from the edges, so it comes first."""
        return min(wrong, key=lambda attempt: attempt.case.kind != "middle")

    def _kind(self, arguments: Arguments, expected: Any) -> str:
        return "middle" if len(expected) == 4 else "edges and walls"

    def _hint(self, attempt: Attempt) -> str:
        (grid, cell), got = attempt.arguments, _cells(attempt.got)
        if not alike(grid, attempt.given[0]):
            return "It changed the grid. A search asks about one maze many times, so only read it."
        if got is None:
            return "Return a list of cells, each a (row, column) pair."
        if not all(isinstance(each, tuple) for each in attempt.got):
            return "Write each cell in round brackets, as a tuple. Later lessons need that."
        if far := [each for each in got if apart(each, cell) != 1]:
            return (
                f"{far[0]} is not beside {cell}. "
                "One move changes the row or the column by 1, and leaves the other alone."
            )
        if below := [each for each in got if min(each) < 0]:
            return (
                f"{below[0]} is outside the maze, which has no row or column -1. "
                "Python does not refuse that as an index, but reads it as “the last one”."
            )
        if shut := [each for each in got if barred(grid, each)]:
            if "wall" in barred(grid, shut[0]):
                return f"{shut[0]} is a wall. In the grid, 0 is floor and 1 is wall."
            return f"{shut[0]} is past the edge. What are the last row and column called?"
        if len(set(got)) < len(got):
            return "One neighbour is there twice."
        if len(got) == 1 and len(attempt.expected) == 4:
            return "Only one neighbour came back. Does a `return` or an `elif` shut the others out?"
        if missing := [each for each in attempt.expected if each not in got]:
            return f"{missing[0]} is missing. Check all four moves, and which cells you allow."
        return ""


def _every_cell(chance: Random) -> list[Arguments]:
    rooms = [[[0] * 3 for _ in range(3)], *grids(chance, 4, (0, 0.3))]
    return [(grid, cell) for grid in rooms for cell in floor_of(grid)]


def _one_pass(grid: Grid, queue: deque[Cell], distance: dict[Cell, int]) -> Any:
    front, *rest = queue
    new = [cell for cell in stepping(grid)(front) if cell not in distance]
    return rest + new, distance | dict.fromkeys(new, distance[front] + 1)


def _mid_search(chance: Random) -> Iterator[Arguments]:
    for grid, start in _starts(chance, 5):
        queue, distance = [start], {start: 0}
        for _ in range(5):
            if queue:
                yield grid, deque(queue), distance
                queue, distance = _one_pass(grid, deque(queue), distance)


_ORDER = "Cells leave from the front and join at the back. The others keep their places."

_REBOUND = "`{0} = …` gives that name to a new thing. The {0} that it was handed stays as it was."


class _Dequeue(_Piece):
    """The answer is not returned: it is what the function leaves in its arguments."""

    _returns_something = False

    def _right(self, attempt: Attempt, sitting: Sitting) -> bool:
        return self._fault(attempt) is None

    def _explain(self, report: Report, attempt: Attempt, sitting: Sitting) -> None:
        state = "queue {}\ndistance {}"
        report.expected = state.format(*map(written, attempt.expected))
        if attempt.outcome.returned:
            report.got = state.format(*map(written, self._left_behind(attempt)))
            report.broken, report.hint = (
                self._bad_take(attempt) or self._fault(attempt) or (None, "")
            )
            report.notes += map(_REBOUND.format, rebound(attempt.function))

    def _bad_take(self, attempt: Attempt) -> tuple[Break, str] | None:
        """What is left in the queue does not show what came and went, so watch the call."""
        front, watched = attempt.arguments[1][0], attempt.watched
        stays = watched.search.histories[0].stays if watched and watched.search.histories else []
        gone = sorted((stay for stay in stays if stay.left is not None), key=lambda s: s.left or 0)
        left = [shown(stay.item) for stay in gone]
        is_there = _cells(self._left_behind(attempt)[0][:1]) == [front]
        copies = sum(shown(stay.item) == shown(front) for stay in stays)
        if not copies or shown(stays[0].item) != shown(front):  # The queue was not what we saw.
            left = [] if is_there else [shown(front)]
        elif is_there and copies == 1 and shown(front) in left:  # It left a copy of the queue.
            left = []
        if left == [shown(front)]:
            return None
        if not left:
            sentence = f"{front} has waited longest, but it is still at the front."
            return Break("take", sentence), "Nothing has left the queue that it was given."
        if left[0] != shown(front):
            return Break(
                "take", f"{front} had waited longest, but {left[0]} left the queue."
            ), _ORDER
        sentence = f"{front} left the queue, and then so did {left[1]}."
        return Break("take", sentence), "One call is one pass of the loop: it takes one cell."

    def _left_behind(self, attempt: Attempt) -> tuple[list[Any], dict[Any, Any]]:
        _, queue, distance = attempt.given
        copied = run(lambda: (list(queue), distance)).value
        return copied or ([], {})

    def _fault(self, attempt: Attempt) -> tuple[Break | None, str] | None:
        grid, (front, *rest), known = attempt.arguments
        queue, distance = self._left_behind(attempt)
        wanted, numbers = attempt.expected
        if queue[: len(rest)] != rest:
            return None, _ORDER
        new, joined = wanted[len(rest) :], _cells(queue[len(rest) :])
        if joined is None:
            return None, "Something that is not a cell has joined the queue."
        for cell in joined:
            if cell in known:
                hint = "A cell that already has a distance has been seen, and must not join again."
                return Break("keep-out", f"{cell} had been seen, but it joined."), hint
            if cell not in new:
                why = barred(grid, cell) or f"is not beside {front}"
                hint = "Only a neighbour of the cell that left joins the queue."
                return Break("keep-out", f"{cell} {why}, but it joined."), hint
        hint = "Each new neighbour of the cell that left joins the queue, once."
        for cell in new:
            if cell not in joined:
                return Break("join", f"{cell} is open and unseen, but it did not join."), hint
            if joined.count(cell) > 1:
                return Break("keep-out", f"{cell} joined more than once."), hint
        for cell in [*numbers, *distance]:
            if cell in numbers and cell in distance and alike(numbers[cell], distance[cell]):
                continue
            got = shown(distance[cell]) if cell in distance else "no distance"
            if cell in known:
                sentence = f"{cell} had {known[cell]}, and now it has {got}."
                return Break("number", sentence), "A cell keeps the first distance that it gets."
            hint = "A cell gets its distance as it joins: one more than the cell that found it."
            if cell in new:
                sentence = f"{front} has {known[front]}, and it found {cell}, which got {got}."
                return Break("number", sentence), hint
            return Break("number", f"{shown(cell)} did not join, but it got {got}."), hint
        return None


def _followed(parent: dict[Cell, Cell | None], goal: Cell) -> list[Cell] | None:
    back = bfs_graph(lambda cell: [parent[cell]] if parent.get(cell) else [], goal)
    return [*back.distances][::-1] if goal in parent else None


def _parents(chance: Random) -> Iterator[Arguments]:
    for grid, start in _starts(chance, 4):
        parent: dict[Cell, Cell | None] = {start: None}
        for step in bfs_graph(stepping(grid), start):
            parent |= dict.fromkeys(step.enqueued, step.cell)
        for goal in dict.fromkeys([[*parent][-1], chance.choice([*parent]), (len(grid), 0)]):
            yield parent, goal


class _Path(_Reading):
    def _kind(self, arguments: Arguments, expected: Any) -> str:
        return "no route" if expected is None else "route" if expected[1:] else "start is goal"

    def _smallest(self, wrong: list[Attempt], sitting: Sitting) -> Attempt:
        """A path of one cell shows too little of what is wrong."""
        return min(wrong, key=lambda attempt: attempt.case.kind != "route")

    def _hint(self, attempt: Attempt) -> str:
        expected, got = attempt.expected, _cells(attempt.got)
        if self._agrees(expected, attempt.got):
            return (
                "The answer is right, but it changed `parent`, which is needed again. Only read it."
            )
        if expected is None:
            return "The search never reached this goal, so it has no parent. Return None."
        if attempt.got is None:
            return "This goal is in parent, so there is a route to it."
        if got == expected[::-1]:
            return "Those are the right cells. Which end should the path begin at?"
        if got is None:
            return "A path is a list of cells, with nothing else in it."
        if not {expected[0], expected[-1]} <= {*got}:
            return "A path includes both of its ends."
        return "A path has each cell once, straight after its parent."


def _around_goals(chance: Random) -> Iterator[Arguments]:
    offsets = [0, 1, -1, 2, -3, chance.randint(4, 9), -chance.randint(9, 12)]
    for (row, col), down, across in product([(12, 15), (20, 13)], offsets, offsets):
        yield (row + down, col + across), (row, col)


class _Heuristic(_Piece, Inspected):
    def _hint(self, attempt: Attempt) -> str:
        if not is_number(attempt.got) or attempt.got != attempt.got:
            return "Return a number."
        if attempt.got > attempt.expected + 1e-9:
            return "That is too high. With no walls and no mud, the real cost is lower."
        if attempt.got < 0:
            return "A cost cannot be negative. The goal may be on any side of the cell."
        return ""

    def _explain(self, report: Report, attempt: Attempt, sitting: Sitting) -> None:
        super()._explain(report, attempt, sitting)
        report.expected = attempt.expected and f"from 0 to {attempt.expected}"

    def _passed(self, sitting: Sitting) -> Report:
        report = super()._passed(sitting)
        if low := next((a for a in sitting.attempts() if a.got < a.expected - 1e-9), None):
            cell, goal = low.arguments
            report.notes.append(
                f"It is safe, but timid. From {cell} to {goal} it guesses {low.got:.3g}, and no "
                f"route can cost less than {low.expected}. A higher safe guess can save A* work."
            )
        return report


def _spread(ring: Mask, unseen: Mask) -> Mask:
    steps = stepping((~unseen).astype(int).tolist())
    beside = np.zeros_like(ring)
    for row, col in np.argwhere(ring).tolist():
        for cell in steps((row, col)):
            beside[cell] = True
    return beside


def _rings(chance: Random) -> Iterator[Arguments]:
    for grid, start in _starts(chance, 6):
        ring, unseen = np.zeros_like(grid, bool), np.equal(grid, 0)
        ring[start] = True
        for _ in range(3):
            unseen = unseen & ~ring
            yield ring, unseen
            ring = _spread(ring, unseen)


class _Ring(_Piece, Inspected):
    def _hint(self, attempt: Attempt) -> str:
        (ring, unseen), got = attempt.arguments, attempt.got
        if not isinstance(got, np.ndarray) or got.shape != ring.shape or got.dtype != bool:
            return "Return an array of True and False, of the same shape as ring."
        if np.array_equal(got, attempt.expected):
            return ""
        if not np.array_equal(attempt.given[0], ring):
            return "It changed ring while reading it. Build the result in a new array."
        if (got & ~unseen).any():
            return "Only cells that are still unseen can be in the next ring."
        rolled = [np.roll(ring, by, axis) for by, axis in product((1, -1), (0, 1))]
        if (extra := got & ~attempt.expected).any():
            if (extra & ~np.any(rolled, axis=0)).any():
                return "A cell is there that is not one move from the ring."
            return "A cell is on the far side from the ring. Did a move wrap round the edge?"
        return "A cell is missing. Are there four moves, and does each keep what the others found?"

    def _passed(self, sitting: Sitting) -> Report:
        report, lines = super()._passed(sitting), [a.outcome.lines for a in sitting.attempts()]
        if max(lines) > min(lines) + 30:
            report.notes.append(
                f"It ran {min(lines)} lines on one grid and {max(lines)} on another. "
                "Can whole arrays do the work, with no loop over the cells?"
            )
        return report


TASKS: dict[str, Task] = {
    "neighbours": _Neighbours(
        lambda grid, cell: stepping(grid)(cell),
        _every_cell,
        "It is right at edges, in corners and beside walls.",
    ),
    "dequeue": _Dequeue(
        _one_pass, _mid_search, "One cell leaves the front, and its new neighbours join the back."
    ),
    "path": _Path(_followed, _parents, "Every path runs from the start to the goal."),
    "heuristic": _Heuristic(apart, _around_goals, "It never guesses too high."),
    "ring": _Ring(_spread, _rings, "Every next ring is right, and stays inside the maze."),
}
