"""The coordinates that a program may use: the usual ones, or its own, such as pixels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

from mazelab.core.maze import Cell, Maze
from mazelab.tutor.watch.answers import is_floor
from mazelab.tutor.watch.search import Entry, Search

View = Callable[[int, int], Cell | None]

# A program may write a cell as (row, column) or as (x, y), or put a border round the grid.
VIEWS: dict[str, Callable[[int, int], Cell]] = {
    "plain": lambda a, b: (a, b),
    "swapped": lambda a, b: (b, a),
    "bordered": lambda a, b: (a - 1, b - 1),
    "swapped and bordered": lambda a, b: (b - 1, a - 1),
}
_PIXELS = 4  # No slip makes every move this long.
ENOUGH = 6  # So many cells do not all fall on the floor by chance.


class Frame(NamedTuple):
    """How a move is written. Where the frame lies follows from the first entry."""

    scale: int
    from_the_goal: bool  # Whether that entry is the goal, and not the start.
    is_swapped: bool
    down: int  # 1 if rows are counted downwards, or else -1.

    def cell(self, maze: Maze, first: Cell, *pair: int) -> Cell | None:
        (a, odd), (b, uneven) = (divmod(pair[i] - first[i], self.scale) for i in (0, 1))
        rows, cols = (b, a) if self.is_swapped else (a, b)
        row, col = maze.goal if self.from_the_goal else maze.start
        return None if odd or uneven else (row + self.down * rows, col + cols)


def own_views(
    entries: list[Entry], pairs: list[Cell | None], maze: Maze | None, other: Search | None
) -> dict[Frame, View]:
    """The frames worth trying beside the usual views. An `other` run has settled which it is."""
    if maze is None or not (first := pairs[0]):
        return {}
    if other:
        frames = [frame for frame in other.reading[1:] if isinstance(frame, Frame)]
    else:
        frames = _frames_of(entries, pairs, maze)
    return {frame: partial(frame.cell, maze, first) for frame in frames}


def _frames_of(entries: list[Entry], pairs: list[Cell | None], maze: Maze) -> list[Frame]:
    """Those in which these entries, written as these pairs, may be a search of the maze."""
    links = (
        (pairs[e.parent], pair) for e, pair in zip(entries, pairs, strict=True) if e.parent >= 0
    )
    steps = [(one, other) for one, other in links if one and other and one != other]
    moves = Counter((other[0] - one[0], other[1] - one[1]) for one, other in steps)
    scale = abs(sum(max(moves, key=moves.__getitem__, default=(0, 0))))
    straight = [move for move in moves if sorted(map(abs, move)) == [0, scale]]
    first = pairs[0]
    if not (first and straight) or (scale == 1 and first in (maze.start, maze.start[::-1])):
        return []
    frames = [Frame(scale, *way) for way in product((False, True), (True, False), (1, -1))]
    led_on = {one for one, _ in steps}  # It may queue walls, and drop them as they leave.

    def keeps_to_the_floor(frame: Frame) -> bool:
        cells = (frame.cell(maze, first, *pair) for pair in led_on)
        return all(cell and is_floor(maze, cell) for cell in cells)

    def fit_as_usual(some: set[Cell]) -> bool:
        return any(all(is_floor(maze, view(*pair)) for pair in some) for view in VIEWS.values())

    if scale == 1 and fit_as_usual(led_on):
        return []
    if scale == 1 and fit_as_usual(led_on - {first}):  # It may only have begun in a wall.
        last = max(zip(entries, pairs, strict=True), key=lambda each: each[0].turn or 0)[1]
        frames = [f for f in frames if last and f.cell(maze, first, *last) == maze.goal]
    sound = [*filter(keeps_to_the_floor, frames)]
    if scale >= _PIXELS and (straight[1:] or first != maze.start or led_on != {first}):
        return sound or [frame for frame in frames if not frame.from_the_goal]
    return sound if len(led_on) >= ENOUGH and len(straight) == len(moves) else []
