"""What one panel of a still shows. Matplotlib draws it, or else the browser's canvas."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelab.core.grid_trace import GridTrace, MazeTrace
from mazelab.core.maze import Cell, Maze
from mazelab.core.trace import Trace
from mazelab.views.cropping import Crop
from mazelab.views.look import LOOK
from mazelab.views.program import Program, program_of

Subject = Maze | Trace | NDArray[np.bool_]  # An array is walls alone, with no start or goal.

ROOM = 640  # Screen pixels.


@dataclass(frozen=True, eq=False)
class Panel:
    subject: Subject
    step: int | None = None  # The dequeues done. With None, a trace's end, and no queue.
    pushes: int | None = None  # Stops the step early, when this many entries have ever joined.
    labels: Mapping[Cell, object] = field(default_factory=dict)  # They replace a trace's numbers.
    path: Sequence[Cell] | None = None  # It replaces a trace's own.
    heading: str = ""
    values: bool = False  # Whether the queue is written as the article's 0s and 1s.
    code: Program | None = None  # Set beside it, in a figure for export.
    room: int = ROOM  # The most width that it may take.
    crop: Crop | None = None  # The part that it shows.
    outline: Crop | None = None  # The part that the next panel shows.

    @property
    def trace(self) -> Trace | None:
        return self.subject if isinstance(self.subject, Trace) else None

    @property
    def maze(self) -> Maze | None:
        subject = self.subject.maze if isinstance(self.subject, MazeTrace) else self.subject
        return subject if isinstance(subject, Maze) else None

    @property
    def walls(self) -> NDArray[np.bool_] | None:
        """None for a graph."""
        if isinstance(self.subject, Maze | GridTrace):
            return self.subject.walls
        return None if isinstance(self.subject, Trace) else self.subject

    @property
    def shape(self) -> tuple[int, ...]:
        return (0, 0) if self.walls is None else self.walls.shape

    @property
    def view(self) -> Crop:
        """The cells shown."""
        return self.crop or Crop(0, 0, *self.shape)

    @property
    def cell(self) -> float:
        """The side of a cell."""
        _, _, rows, cols = self.view
        return float(min(LOOK["largestCell"], self.room / cols, 0.72 * self.room / rows))

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the cells shown."""
        return max(self.cell * self.view.cols, 2), max(self.cell * self.view.rows, 2)

    @property
    def labelled(self) -> bool:
        """Whether there is room to write in a cell."""
        return bool(self.cell >= LOOK["smallestLabelled"])

    @property
    def has_queue(self) -> bool:
        queued = self.trace is not None and len(self.trace.table.parent) > 0
        return queued and self.step is not None and self.outline is None

    def shade(self, label: object) -> int | None:
        """A whole number shades its cell, unless a search has done so."""
        return int(label) if isinstance(label, int | np.integer) and self.trace is None else None


class Moment:
    """The entries of a panel's trace, as they stand at its step."""

    def __init__(self, trace: Trace, panel: Panel) -> None:
        table, program = trace.table, program_of(trace)
        self.done = len(trace) if panel.step is None else min(panel.step, len(trace))
        self.pushes = trace.pushed_by(self.done - 1) if panel.pushes is None else panel.pushes
        self.over = self.done == len(trace) and panel.pushes is None
        waiting = trace.waiting(self.done - 1)
        self.waiting = waiting[waiting < self.pushes]
        taken = table.taken[: self.done]
        self.finished = taken[table.popped[taken] < self.done]
        # The entries that put a number on their cell, where a later one replaces an earlier.
        self.standing = np.arange(self.pushes)
        if program and program.stands is not None:
            self.standing = np.flatnonzero(program.stands[: self.pushes])
        changes = program.renumbered if program else []
        self.renumbered = {entry: number for step, entry, number in changes if step < self.done}


def number_of(trace: Trace, entry: int) -> int | None:
    """The number that the search gave an entry, or None if it held none."""
    program = program_of(trace)
    held = program is None or program.held is None or program.held[entry]
    return int(trace.table.distance[entry]) if held else None


def read_labels(labels: Any, shape: tuple[int, ...]) -> dict[Cell, object]:
    """From a dict, or from a whole table, in which -1 and None stand for no label."""
    if isinstance(labels, Mapping):
        return dict(zip(read_cells(labels, "Each key of labels="), labels.values(), strict=True))
    table = np.array(labels, object)
    if table.shape != shape:
        raise ValueError(
            "Give labels= as a dict from cells to labels, "
            f"or as a table of {shape[0]} rows and {shape[1]} columns."
        )
    return {
        (row, col): label
        for row, line in enumerate(table.tolist())
        for col, label in enumerate(line)
        if label is not None and label != -1
    }


def read_cells(cells: Any, what: str) -> list[Cell]:
    """From any sequence of pairs of whole numbers, an array included."""
    found = []
    for cell in cells.tolist() if isinstance(cells, np.ndarray) else cells:
        try:
            row, col = cell
            whole = row == int(row) and col == int(col)
        except (TypeError, ValueError, OverflowError):
            whole = False
        if not whole:
            raise ValueError(f"{what} must be a cell, (row, column), in whole numbers: not {cell}.")
        found.append((int(row), int(col)))
    return found
