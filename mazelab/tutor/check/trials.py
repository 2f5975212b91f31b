"""Try a learner's function on mazes, and remember how each try went."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from mazelab.core.maze import Cell, Maze
from mazelab.tutor.check.cases import DETOUR, fewest_moves, with_two_ends
from mazelab.tutor.run.call import MEMORY, SECONDS, Outcome, run
from mazelab.tutor.run.surroundings import seeded
from mazelab.tutor.watch.answers import Answer, answer_in, flaw_in
from mazelab.tutor.watch.record import STEPS, Watched, record
from mazelab.tutor.watch.search import Search

ENDLESS_STEPS = 100  # The dequeues that are recorded of a search that never ends.


def budget_for(maze: Maze) -> int:
    """Lines enough for a search that scans the whole grid for every cell, up to a point."""
    size = maze.walls.size
    return 30_000 + 300 * size + 25 * min(size, 150) ** 2


def arguments_for(maze: Maze) -> tuple[Any, ...]:
    return maze.grid, maze.start, maze.goal


@dataclass(frozen=True)
class Trial:
    """One call on one maze."""

    maze: Maze
    outcome: Outcome
    expected: int | None
    answer: Answer | None

    def says(self, moves: int | None) -> bool:
        """Whether it answered with this many moves, as a number or as a path of that length."""
        return self.answer is not None and self.answer.moves == moves

    @property
    def flaw(self) -> str | None:
        """What is wrong with the returned path, apart from its length."""
        return flaw_in(self.answer.path, self.maze) if self.answer and self.answer.path else None

    @property
    def right(self) -> bool:
        return self.says(self.expected) and not self.flaw

    @property
    def excess(self) -> int | None:
        """How far above the truth the answer is, where both are numbers."""
        if self.answer is None or self.answer.moves is None or self.expected is None:
            return None
        return self.answer.moves - self.expected

    @property
    def ending(self) -> str:
        outcome = self.outcome
        return "returned" if outcome.returned else "stopped" if outcome.stopped else "crashed"


Shows = Callable[[Trial], bool]


@dataclass(frozen=True)
class Finding:
    """Named mistakes, and the test of whether a failed trial shows them."""

    mistakes: tuple[str, ...]
    shows: Shows
    sound: bool = False  # Whether the search is right, but for these.


class Subject:
    """The function under test, and the mazes with two ends that it is tried on."""

    def __init__(self, function: Callable[..., Any], seed: int | None = None) -> None:
        self.function = function
        self.mazes = with_two_ends(seed)
        self.routed = [maze for maze in self.mazes if fewest_moves(maze) is not None]
        self.unrouted = [maze for maze in self.mazes if fewest_moves(maze) is None]
        self.seconds = SECONDS  # For one call.
        self.lines = 0  # Run so far, over all calls.
        self._trials: dict[Maze, Trial] = {}
        self._traces: dict[Maze, Watched] = {}

    def run(self, arguments: Iterable[Any], budget: int, **limits: Any) -> Outcome:
        with seeded():
            outcome = run(self.function, *arguments, budget=budget, **limits)
        self.lines += outcome.lines
        return outcome

    def call(self, maze: Maze, budget: int | None = None) -> Trial:
        """Call it afresh."""
        size = maze.walls.size
        memory = MEMORY + 10_000 * min(size, 20_000) + 500 * size
        budget = budget or budget_for(maze)
        outcome = self.run(arguments_for(maze), budget, memory=memory, seconds=self.seconds)
        answer = answer_in(outcome.value, maze.start) if outcome.returned else None
        return Trial(maze, outcome, fewest_moves(maze), answer)

    def trial(self, maze: Maze) -> Trial:
        if maze not in self._trials:
            self._trials[maze] = self.call(maze)
        return self._trials[maze]

    def failures(self, mazes: Iterable[Maze]) -> Iterator[Trial]:
        return (trial for trial in map(self.trial, mazes) if not trial.right)

    def trace(self, maze: Maze) -> Watched:
        """In a tiny maze a grid's row or a distance can pass for a cell, so ask a larger one."""
        if maze not in self._traces:
            trace = self._record(maze)
            if (own := trace.search).name and maze.walls.size < DETOUR.walls.size:
                known = self.trace(DETOUR).search
                if _begins_at(known, DETOUR.start):
                    name = known.name if known.turns and known.name != own.name else None
                    reading = self._better_reading(own, known)
                    decoy = _decoy(own, known)
                    if name or decoy or reading != own.reading:
                        trace = self._record(maze, queue=name, reading=reading, decoy=decoy)
                elif own.reading != known.reading and _begins_at(known, DETOUR.start[::-1]):
                    trace = self._record(maze, reading=known.reading)
            self._traces[maze] = trace
        return self._traces[maze]

    def _better_reading(self, own: Search, known: Search) -> tuple[Any, ...]:
        """That of the run with more entries, unless it misreads the larger maze's start."""
        if len(known.entries) >= len(own.entries) or own.reading == known.reading:
            return known.reading
        holds = _begins_at(self._record(DETOUR, reading=own.reading).search, DETOUR.start)
        return own.reading if holds else known.reading

    def _record(self, maze: Maze, **known: Any) -> Watched:
        budget, steps = budget_for(maze), STEPS
        if self.trial(maze).outcome.stopped:
            budget, steps = 4000 + 100 * maze.walls.size, ENDLESS_STEPS
        with seeded():
            arguments = arguments_for(maze)
            return record(self.function, arguments, maze, budget=budget, steps=steps, **known)


def _decoy(own: Search, known: Search) -> str:
    """A table whose few numbers happened to rise, though a longer run shows that they do not."""
    by_chance = own.numbers_in == "table" and not own.surely_counts
    refuted = len(known.entries) > len(own.entries) and known.number_name != own.number_name
    return own.number_name if by_chance and refuted else ""


def _begins_at(search: Search, cell: Cell) -> bool:
    return bool(search.entries) and search.entries[0].node == cell
