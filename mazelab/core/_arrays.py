"""The array work that answers questions about a table quickly, at any size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelab.core.table import FATES, Table

VERDICTS = "", "queued", "outside", "wall", "seen"  # The first: the step tried no neighbour.
QUEUED, OUTSIDE, WALL, SEEN = range(1, 5)


def pushed_by(table: Table, k: int) -> int:
    return int(table.pushed.searchsorted(np.int32(k), "right"))


def waiting(table: Table, k: int) -> NDArray[Any]:
    if table.rank is None:  # In a plain queue, step k takes entry k.
        return np.arange(k + 1, pushed_by(table, k))
    entries = np.flatnonzero(table.popped[: pushed_by(table, k)] > k)
    return entries[np.argsort(table.rank[entries])]


def queue_lengths(table: Table) -> NDArray[Any]:
    """How many entries wait before the first step, and after each."""
    steps = np.arange(-1, len(table.taken), dtype=np.int32)
    gone = steps + 1 if table.rank is None else np.sort(table.popped).searchsorted(steps, "right")
    lengths: NDArray[Any] = table.pushed.searchsorted(steps, "right") - gone
    return lengths


def depths(parents: Sequence[int]) -> list[int]:
    """How many parents lie between each entry and its start."""
    found: list[int] = []
    for parent in parents:
        found.append(0 if parent < 0 else found[parent] + 1)
    return found


def on_grid(walls: NDArray[np.bool_], cells: NDArray[Any], values: NDArray[Any]) -> NDArray[Any]:
    """A grid of each cell's last value, with -1 at walls and elsewhere. `cells` are all inside."""
    grid = np.full(walls.size, -1, values.dtype)
    places = np.multiply(cells[:, 0], walls.shape[1], dtype=np.intp)
    places += cells[:, 1]
    grid[places] = values
    grid |= -walls.ravel().view(np.int8)  # Makes each wall -1: all bits set.
    return grid.reshape(walls.shape)


def verdicts(
    table: Table,
    walls: NDArray[np.bool_],
    ways: Sequence[tuple[int, int]],
    walls_join: bool,
    first: int,
    last: int,
) -> NDArray[np.uint8]:
    """The one rule for what became of a neighbour. The browser is sent its results.

    It was queued; or else it is outside, or a wall in a search that keeps walls out; or else the
    search had seen it.
    """
    (rows, cols), taken = walls.shape, table.cell[table.taken[first:last]]
    joined = slice(pushed_by(table, first - 1), pushed_by(table, last - 1))
    step = table.pushed[joined] - first
    down_by, across_by = (table.cell[joined] - taken[step]).T
    codes = np.full((len(ways), last - first), SEEN, np.uint8)
    for code, (down, across) in zip(codes, ways, strict=True):
        row, col = taken[:, 0] + down, taken[:, 1] + across
        if not walls_join:
            code[walls[row % rows, col % cols]] = WALL
        code[(row < 0) | (row >= rows) | (col < 0) | (col >= cols)] = OUTSIDE
        code[step[(down_by == down) & (across_by == across)]] = QUEUED
    codes[:, table.fate[first:last] != FATES.index("expanded")] = 0
    return codes.T
