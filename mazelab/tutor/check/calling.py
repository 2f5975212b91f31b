"""The ways in which another course might hand a search its grid, its start and its goal."""

from __future__ import annotations

import dis
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, permutations
from typing import Any

import numpy as np

from mazelab.tutor.check.cases import DETOUR
from mazelab.tutor.check.tasks.grids import floor_of, stepping
from mazelab.tutor.check.trials import Subject
from mazelab.tutor.run.borrowing import codes_of, constants_of
from mazelab.tutor.run.source import code_of

Habit = tuple[str, Callable[..., Any]]  # Its id, and the change that it makes.

GRID_NAMES = re.compile(r"(?i)\w*(grid|maze|matrix|board)|maps?|mat")
START_NAMES = re.compile(r"(?i)start|source|src|begin|origin")
GOAL_NAMES = re.compile(r"(?i)goal|end|target|dest|dst|destination|finish")
_OF_STRINGS = {"find", "replace", "strip", "rstrip", "startswith"}
_OF_A_TEXT = {"split", "splitlines"}


def ways_to_call(subject: Subject) -> list[list[Habit]]:
    """Each row holds alternatives. They change (grid, start, goal), in this order.

    Each one costs many calls, so the rare ones are tried only if the function shows a sign of them.
    """
    function, crashes = subject.function, subject.trial(DETOUR).outcome.error is not None
    names = {name for code in codes_of(function) for name in code.co_names}
    shapes: list[Habit] = [("grid-as-graph", _as_graph), ("grid-as-array", _as_array)]
    shapes += [("walls-as-characters", partial(_joined, list))] * bool(names & _OF_STRINGS)
    shapes += [("walls-as-characters", partial(_joined, "\n".join))] * bool(names & _OF_A_TEXT)
    return [
        [("no-bounds", _ringed)],
        [
            ("walls-inverted", partial(_marked, (1, 0))),
            *(("walls-as-characters", partial(_marked, pair)) for pair in _characters(function)),
        ],
        [("ends-in-grid", partial(_with_ends, marks)) for marks in _end_marks(function)],
        shapes if crashes else [],
        [("xy-swapped", lambda grid, start, goal: (grid, start[::-1], goal[::-1]))],
        [
            ("cells-as-lists", lambda grid, start, goal: (grid, [*start], [*goal])),
            ("cells-as-lists", lambda grid, start, goal: (grid, start, [*goal])),
        ],
        [
            ("argument-order", lambda grid, start, goal: (start, goal, grid)),
            ("argument-order", lambda grid, start, goal: (start, grid, goal)),
        ],
    ]


def has_its_grid_last(function: Callable[..., Any]) -> bool:
    """Whether its parameters are named as in `(start, end, maze)`."""
    code = code_of(function)
    names = code.co_varnames[: code.co_argcount][-3:] if code else ()
    patterns = START_NAMES, GOAL_NAMES, GRID_NAMES
    return len(names) == 3 and all(map(re.Pattern.fullmatch, patterns, names))


def _characters(function: Callable[..., Any]) -> list[tuple[str, str]]:
    """Each floor and wall that it might expect."""
    signs = [sign for sign in dict.fromkeys(_signs(function)) if sign not in "UDLR\n"]
    signs = sorted(signs, key=lambda sign: sign in "SEG")[:3]  # Those are likelier to be the ends.
    marks = [(floor, wall) for floor in [".", *signs] for wall in ["#", *signs] if floor != wall]
    return [*dict.fromkeys(marks)]


def _end_marks(function: Callable[..., Any]) -> list[tuple[Any, ...]]:
    """What it might look for at the start and at the goal: a letter, or a number such as 2."""
    named = {*_signs(function)}
    letters = tuple(next((e for e in each if e in named), None) for each in ("SsAP", "GEgeBFTX"))
    steps = (pair for code in codes_of(function) for pair in pairwise(dis.get_instructions(code)))
    asked = (one.argval for one, then in steps if then.argval == "==" and type(one.argval) is int)
    numbers = [number for number in dict.fromkeys(asked) if 1 < number < 10][:2]
    return [*[letters] * any(letters), *permutations(numbers, 2), *((None, n) for n in numbers)]


def _signs(function: Callable[..., Any]) -> Iterator[str]:
    """The characters that it names: alone, or as in `in (" ", "E")` and `in " SE"`."""
    for constant in constants_of(function):
        is_a_word = type(constant) is str and len(constant) > 1 and constant.isalpha()
        if type(constant) in (str, tuple, frozenset) and len(constant) < 5 and not is_a_word:
            yield from sorted(each for each in constant if type(each) is str and len(each) == 1)


def _ringed(grid: Any, start: Any, goal: Any) -> tuple[Any, Any, Any]:
    start, goal = ((row + 1, col + 1) for row, col in (start, goal))
    return np.pad(grid, 1, constant_values=1).tolist(), start, goal


def _marked(marks: Any, grid: Any, *ends: Any) -> tuple[Any, ...]:
    return [[marks[wall] for wall in row] for row in grid], *ends


def _with_ends(marks: tuple[Any, ...], grid: Any, *ends: Any) -> tuple[Any, ...]:
    for mark, (row, col) in zip(marks, ends, strict=True):
        grid[row][col] = grid[row][col] if mark is None else mark
    return grid, *ends


def _joined(whole: Callable[[Any], Any], grid: Any, *ends: Any) -> tuple[Any, ...]:
    """Each row as a string."""
    return whole("".join(map(str, row)) for row in grid), *ends


def _as_array(grid: Any, *ends: Any) -> tuple[Any, ...]:
    return np.array(grid), *ends


def _as_graph(grid: Any, *ends: Any) -> tuple[Any, ...]:
    beside = stepping(grid)
    return {cell: beside(cell) for cell in floor_of(grid)}, *ends
