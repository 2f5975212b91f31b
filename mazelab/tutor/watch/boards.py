"""The grids among a call's arguments, and the ways to read an entry as a cell of one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from mazelab.core.maze import Cell, Maze, within
from mazelab.tutor.watch.answers import walk
from mazelab.tutor.watch.read_values import COUNTING, INTS, SCALARS, Path, is_number, parts


class Flat(NamedTuple):
    """A way to write a cell as one number: row * width + column, or column * height + row."""

    view: str
    spare: int = 0  # How much wider than the grid that is,
    fixed: int = 0  # unless it is a round number.

    def width(self, board: Board) -> int:
        return self.fixed or board.shape[self.view != "swapped"] + self.spare


@dataclass(frozen=True)
class Board:
    """A grid among a call's arguments, as it was before the call."""

    values: Sequence[Sequence[Any]]
    maze: Maze | None = None  # Given where the call is known to be a search of this maze.
    flats: tuple[Flat, ...] = Flat("plain"), Flat("plain", 1), Flat("bordered", 2)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.values), len(self.values[0])

    @property
    def may_be_pairs(self) -> bool:
        """As a list of cells or of edges is."""
        return self.shape[1] == 2 and any(is_small(v) and v > 1 for row in self.values for v in row)

    def inside(self, cell: Cell) -> bool:
        return within(cell, self.shape)


def boards_in(arguments: Sequence[Any]) -> list[Board]:
    """A copy of each argument that is a rectangle of numbers or characters."""
    boards = []
    for value in arguments:
        if isinstance(value, Maze):
            value = value.grid
        elif isinstance(value, np.ndarray) and value.ndim == 2:
            value = value.tolist()
        if type(value) not in (list, tuple) or not value:
            continue
        if not all(type(row) in (list, tuple, str) and len(row) for row in value):
            continue
        plain = all(type(part) in SCALARS or is_number(part) for row in value for part in row)
        if plain and len(set(map(len, value))) == 1:
            boards.append(Board([row[:] for row in value]))
    return boards


def readings_of(item: Any, board: Board, only: Path = (), where: Path = ()) -> dict[Path, Cell]:
    """Every way to read an item as a cell. Which is meant shows only over a whole search."""
    if isinstance(item, INTS):
        flats = board.flats if is_small(item) else ()
        return {(*where, flat): divmod(int(item), flat.width(board)) for flat in flats}
    if isinstance(item, complex):
        return {where: (int(item.real), int(item.imag))} if abs(item) < 1e9 else {}
    if isinstance(item, str):
        numbers = re.findall(r"(?<!\d)-?\d{1,6}", item)
        if numbers and len(numbers) % 2 == 0 and re.fullmatch(r"\W*\d(.*\d)?\W*", item):
            return {where: (int(numbers[-2]), int(numbers[-1]))}  # A cell, or a path's last.
        route = board.maze and not where and walk(board.maze.start, item)
        return {where: route[-1]} if route else {}
    inside = parts(item) if len(where) < 3 else {}
    found: dict[Path, Cell] = {}
    for (key, one), (after, other) in pairwise(inside.items()):
        if is_small(one) and is_small(other) and not (_counts(key) or _counts(after)):
            found[*where, key, "pair"] = int(one), int(other)
    if type(item) is list and not where and {*map(type, item[:2] + item[-1:])} == {int}:
        found |= readings_of(item[-1], board, only, (-1,))  # The end of a path of such numbers.
    if only in found:
        return found
    for key, part in inside.items():
        wanted = not only or only[len(where) : len(where) + 1] == (key,)
        if wanted and not (where and isinstance(part, INTS)):
            found |= readings_of(part, board, only, (*where, key))
    return found


def _counts(key: Any) -> bool:
    """A field such as `dist` is no row or column, whatever a slip has put in it."""
    return type(key) is str and bool(COUNTING.search(key))


def is_flat(path: Path) -> bool:
    return bool(path) and isinstance(path[-1], Flat)


def is_small(value: Any) -> bool:
    return isinstance(value, INTS) and type(value) is not bool and abs(int(value)) < 10**9
