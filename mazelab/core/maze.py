"""A maze: its walls, its two ends, and what each cell costs to enter."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazelab.core._shown import Shown
from mazelab.core._validation import checked_costs, checked_end, checked_walls
from mazelab.words import count

Cell = tuple[int, int]

DIRECTIONS = {"U": (-1, 0), "L": (0, -1), "D": (1, 0), "R": (0, 1)}


class Maze(Shown):
    """A grid of floor (0) and walls (1) that cannot be changed once it is made.

    The start and the goal are the top left and bottom right corners unless given.
    `costs` is a grid of whole numbers: the price of stepping onto each cell.
    `notes` says what a reader had to guess; it plays no part in `==`.

    >>> Maze([[0, 1], [0, 0]])
    <Maze 2×2, 1 wall, start (0, 0), goal (1, 1)>
    """

    def __init__(
        self,
        walls: ArrayLike,
        start: Cell | None = None,
        goal: Cell | None = None,
        *,
        costs: ArrayLike | None = None,
        notes: Iterable[str] = (),
    ) -> None:
        self._walls = checked_walls(walls)
        rows, cols = self.shape
        self._start = checked_end("start", (0, 0) if start is None else start, self._walls)
        corner = rows - 1, cols - 1
        self._goal = checked_end("goal", corner if goal is None else goal, self._walls)
        self._costs = None if costs is None else checked_costs(costs, self._walls)
        self.notes = (notes,) if isinstance(notes, str) else tuple(notes)

    @property
    def walls(self) -> NDArray[np.bool_]:
        """True at each wall; read-only."""
        return self._walls

    @property
    def start(self) -> Cell:
        return self._start

    @property
    def goal(self) -> Cell:
        return self._goal

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns)."""
        rows, cols = self._walls.shape
        return rows, cols

    @property
    def grid(self) -> list[list[int]]:
        """A fresh list of lists of 0 and 1, free to be written on."""
        grid: list[list[int]] = self._walls.astype(np.uint8).tolist()
        return grid

    @property
    def costs(self) -> NDArray[np.int32]:
        """The price of entering each cell; read-only, and all 1 unless given."""
        return np.broadcast_to(np.int32(1), self.shape) if self._costs is None else self._costs

    @property
    def has_costs(self) -> bool:
        """Whether any cell costs more than 1."""
        return self._costs is not None

    def inside(self, cell: Cell) -> bool:
        """Whether the cell is on the grid, as floor or as wall."""
        return within(cell, self._walls.shape)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a text file that `load` turns back into an equal maze."""
        from mazelab.formats import save

        save(self, path)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return (
            (self.start, self.goal) == (other.start, other.goal)
            and np.array_equal(self.walls, other.walls)
            and np.array_equal(self.costs, other.costs)
        )

    def __hash__(self) -> int:
        return hash((self.shape, self.start, self.goal, self.walls.tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is made afresh, as a copied array would not be read-only."""
        make = partial(Maze, costs=self._costs, notes=self.notes)
        return make, (self.walls, self.start, self.goal)

    def __repr__(self) -> str:
        rows, cols = self.shape
        walls = count(int(np.count_nonzero(self.walls)), "wall")
        costs = f", costs up to {self.costs.max()}" if self.has_costs else ""
        return f"<Maze {rows}×{cols}, {walls}{costs}, start {self.start}, goal {self.goal}>"


def within(cell: Sequence[int], shape: Sequence[int]) -> bool:
    """Whether a grid of this shape has the cell."""
    return bool(0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1])


def apart(one: Cell, other: Cell) -> int:
    """The moves between two cells if no wall is in the way: their Manhattan distance."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
