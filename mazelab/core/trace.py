"""The record of one search. The state at any step is derived from its table, never stored."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from mazelab.core import _arrays
from mazelab.core._shown import Shown
from mazelab.core.table import FATES, Table
from mazelab.words import count


class Trace(Shown, ABC):
    """A finished search. `len(trace)` counts its dequeues, and `trace[k]` is one of them."""

    def __init__(self, table: Table, name: str, kind: str) -> None:
        self.table = table
        self.name = name
        self.kind = kind  # What held the entries, such as "queue", "stack" or "priority".
        arrived = len(self) > 0 and self[-1].fate == "goal"
        self.end = int(table.taken[-1]) if arrived else None  # The goal's entry.

    def __len__(self) -> int:
        return len(self.table.taken)

    @overload
    def __getitem__(self, k: int) -> Step: ...
    @overload
    def __getitem__(self, k: slice) -> list[Step]: ...
    def __getitem__(self, k: int | slice) -> Step | list[Step]:
        if isinstance(k, slice):
            return [Step(self, index) for index in range(len(self))[k]]
        if not -len(self) <= operator.index(k) < len(self):
            raise IndexError(f"No dequeue {k}: there are {len(self)}, counted from 0.")
        return Step(self, int(k) % len(self))

    def __iter__(self) -> Iterator[Step]:
        return (Step(self, index) for index in range(len(self)))

    def route_to(self, entry: int) -> NDArray[Any]:
        """The entries from a start to this one, each the parent of the next."""
        entries, parent = [], self.table.parent.data
        while entry >= 0:
            entries.append(entry)
            entry = parent[entry]
        return np.array(entries[::-1])

    @property
    def path(self) -> list[Any] | None:
        """The cells from the start to the goal; None with no route."""
        return None if self.end is None else self.cells(self.route_to(self.end))

    @cached_property
    def moves(self) -> int | None:
        """The number of moves in the path."""
        return None if self.end is None else len(self.route_to(self.end)) - 1

    @property
    def cost(self) -> int | None:
        """What the path costs: the sum over the cells that it enters."""
        return self.moves

    @cached_property
    def largest_queue(self) -> int:
        """The most entries that ever waited at once."""
        return int(_arrays.queue_lengths(self.table).max())

    @property
    @abstractmethod
    def distances(self) -> Any:
        """How far from the start the search found each cell to be."""

    @abstractmethod
    def cells(self, entries: NDArray[Any]) -> list[Any]:
        """The cells of these rows of the table."""

    @abstractmethod
    def verdicts(self, k: int) -> dict[Any, str]:
        """What became of each neighbour at step k."""

    def pushed_by(self, k: int) -> int:
        """How many entries had been pushed once step k was over."""
        return _arrays.pushed_by(self.table, k)

    def waiting(self, k: int) -> NDArray[Any]:
        """The entries in the queue after step k, the next to leave first."""
        return _arrays.waiting(self.table, k)

    def result(self) -> str:
        """The outcome in a few words."""
        return "no route" if self.moves is None else count(self.moves, "move")

    def __repr__(self) -> str:
        return f"<Trace of {self.name}: {count(len(self), 'dequeue')}, {self.result()}>"


@dataclass(frozen=True, repr=False)
class Step:
    """One dequeue, and what followed from it."""

    trace: Trace
    index: int

    @property
    def cell(self) -> Any:
        """The cell that left the queue."""
        return self.trace.cells(self.trace.table.taken[self.index : self.index + 1])[0]

    @property
    def distance(self) -> int:
        """That cell's distance from the start."""
        return int(self.trace.table.distance[self.trace.table.taken[self.index]])

    @property
    def fate(self) -> str:
        """What the search did with that cell: one of `table.FATES`."""
        return FATES[int(self.trace.table.fate[self.index])]

    @property
    def enqueued(self) -> list[Any]:
        """The cells that joined, in order."""
        trace, k = self.trace, self.index
        return trace.cells(np.arange(trace.pushed_by(k - 1), trace.pushed_by(k)))

    @property
    def queue(self) -> list[Any]:
        """The queue after this step, front first."""
        return self.trace.cells(self.trace.waiting(self.index))

    @property
    def neighbours(self) -> dict[Any, str]:
        """What became of each neighbour, in the order tried; empty if none was tried."""
        return self.trace.verdicts(self.index)

    def __repr__(self) -> str:
        table = self.trace.table
        verb = "took" if table.popped[table.taken[self.index]] == self.index else "looked at"
        return f"<Step {self.index}: {verb} {self.cell!r}, queued {self.enqueued}>"
