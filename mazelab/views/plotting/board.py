"""A grid: its walls and mud, what a search has reached, the numbers, the path and the ends."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from mazelab.core.grid_trace import GridTrace
from mazelab.core.maze import Cell
from mazelab.views.cropping import Crop
from mazelab.views.look import LOOK
from mazelab.views.panel import Moment, Panel, number_of
from mazelab.views.plotting.lettering import QUIET, lettering
from mazelab.views.program import program_of

MOST_SAMPLES = 1200  # A longer side is sampled, as no screen could show more.
SHADES = 64


def ring_colour(distance: int) -> str:
    return str(LOOK["rings"][distance % len(LOOK["rings"])])


def draw_board(axes: Axes, panel: Panel) -> None:
    """In the axes, x is the column and y the row."""
    top, left, rows, cols = panel.view
    axes.set(xlim=(left - 0.5, left + cols - 0.5), ylim=(top + rows - 0.5, top - 0.5))
    trace, labels, path = panel.subject, dict(panel.labels), panel.path
    shades = np.full((rows, cols), -1.0)  # From 0 for near to 1 for far.
    starts, goal = ([panel.maze.start], panel.maze.goal) if panel.maze else ([], None)
    if isinstance(trace, GridTrace):
        now, table = Moment(trace, panel), trace.table
        reached = _in_view(panel, trace, np.arange(now.pushes))
        far = np.maximum(table.distance[reached], 0) / table.distance.max(initial=1)
        shades[tuple((table.cell[reached] - (top, left)).T)] = far
        if panel.step is not None:
            _draw_waiting(axes, panel, trace, now)
        if panel.labelled and not labels:
            labels = dict(_numbers(panel, trace, now))
        if path is None and now.over:
            path = trace.path
        if not panel.maze:
            starts, goal = trace.cells(reached[table.parent[reached] < 0]), trace.goal
    else:
        whole = {at: n for at in labels if (n := panel.shade(labels[at])) is not None}
        farthest = max([1, *whole.values()])
        for (row, col), number in whole.items():
            if panel.view.holds(row, col):
                shades[row - top, col - left] = number / farthest
    _draw_ground(axes, panel, shades)
    _draw_rulers(axes, panel)
    if path:
        width, alpha = (0.36, 0.38) if panel.labelled else (0.35, 1)
        style: dict[str, Any] = {"c": LOOK["path"], "alpha": alpha, "solid_capstyle": "round"}
        axes.plot(*np.array(path).T[::-1], lw=max(panel.cell * width, 0.8), zorder=3, **style)
    labels = {at: label for at, label in labels.items() if panel.view.holds(*at)}
    _draw_ends(
        axes, panel, starts, goal, _draw_labels(axes, panel, labels) if panel.labelled else {}
    )
    if panel.outline:
        _frame(axes, panel.outline, "white", 4)
        _frame(axes, panel.outline, LOOK["path"], 2)


def _numbers(panel: Panel, trace: GridTrace, now: Moment) -> dict[Cell, int]:
    """What the search has written on the floor so far."""
    entries = _in_view(panel, trace, now.standing)
    latest = dict(zip(trace.cells(entries), entries.tolist(), strict=True))
    written = {cell: now.renumbered.get(at, number_of(trace, at)) for cell, at in latest.items()}
    # In a grid that is no maze, the "walls" are a guess, and a program may well number one.
    walled = {cell for cell in written if panel.maze and trace.walls[cell]}
    return {cell: n for cell, n in written.items() if n is not None and cell not in walled}


def _in_view(panel: Panel, trace: GridTrace, entries: NDArray[Any]) -> NDArray[Any]:
    top, left, rows, cols = panel.view
    row, col = trace.table.cell[entries].T
    return entries.compress((top <= row) & (row < top + rows) & (left <= col) & (col < left + cols))


@cache
def _palette() -> NDArray[np.uint8]:
    """For each cost up to 9, with 0 for a wall: its bare colour, then its shades."""
    floor, near, far, mud = (np.array(to_rgb(LOOK[key])) for key in ("floor", "near", "far", "mud"))
    clean = np.vstack([floor, np.linspace(near, far, SHADES + 1)])
    muddied = [clean + (mud - clean) * (0.3 + 0.045 * cost) for cost in range(2, 10)]
    wall = np.broadcast_to(to_rgb(LOOK["wall"]), clean.shape)
    colours: NDArray[np.uint8] = (np.array([wall, clean, *muddied]) * 255).round().astype(np.uint8)
    return colours


def _draw_ground(axes: Axes, panel: Panel, shades: NDArray[Any]) -> None:
    view = panel.view
    sample = tuple(slice(None, None, side // MOST_SAMPLES | 1) for side in shades.shape)
    costs = np.minimum(panel.maze.costs[view.slices][sample], 9) if panel.maze else 1
    ground = np.where(np.asarray(panel.walls)[view.slices][sample], 0, costs)
    level = np.where(shades[sample] < 0, 0, 1.5 + shades[sample] * SHADES).astype(np.uint8)
    axes.imshow(
        _palette()[ground, level],
        extent=(*axes.get_xlim(), *axes.get_ylim()),
        aspect="auto",
        interpolation="nearest" if panel.cell >= 2 else "antialiased",
    )
    _frame(axes, view, LOOK["ink"], 0.8)


def _frame(axes: Axes, part: Crop, colour: str, width: float) -> None:
    style: dict[str, Any] = {
        "ec": colour,
        "lw": width,
        "fill": False,
        "clip_on": False,
        "zorder": 4,
    }
    axes.add_artist(Rectangle((part.left - 0.5, part.top - 0.5), part.cols, part.rows, **style))


def _draw_rulers(axes: Axes, panel: Panel) -> None:
    top, left, rows, cols = panel.view
    wide, tall = panel.size
    every = 1 if panel.labelled else 5
    while every * panel.cell < 34 and not panel.labelled:
        every = every * 5 // 2 if str(every)[0] == "2" else every * 2
    above, beside = top - 0.5 - 9 * rows / tall, left - 0.5 - 13 * cols / wide
    words = [(col, above, str(col)) for col in range(left, left + cols, every)]
    words += [(beside, row, str(row)) for row in range(top, top + rows, every)]  # type: ignore[misc]
    axes.add_artist(lettering(words, axes.transData, 10, QUIET, min(22, every * panel.cell - 3)))
    if panel.labelled:
        ys, xs = np.arange(rows + 1) + top - 0.5, np.arange(cols + 1) + left - 0.5
        lines = [[(xs[0], y), (xs[-1], y)] for y in ys] + [[(x, ys[0]), (x, ys[-1])] for x in xs]
        axes.add_artist(LineCollection(lines, colors=LOOK["grid"], linewidths=0.5, zorder=1))


def _draw_waiting(axes: Axes, panel: Panel, trace: GridTrace, now: Moment) -> None:
    """A chip on each cell that awaits its first turn, and a frame round the one just taken."""
    table = trace.table
    finished = np.zeros(trace.walls.shape, bool)
    finished[tuple(table.cell[_in_view(panel, trace, now.finished)].T)] = True
    waiting = _in_view(panel, trace, now.waiting[::-1])
    waiting = waiting[~finished[tuple(table.cell[waiting].T)]]
    rows, cols = table.cell[waiting].T
    colours = [ring_colour(distance) for distance in table.distance[waiting].tolist()]
    side, edge = max(panel.cell * 0.72 * 0.8, 1), 0.8 if panel.labelled else 0
    on_wall = trace.walls[rows, cols]
    fills = ["none" if wall else c for wall, c in zip(on_wall, colours, strict=True)]
    edges = [c if wall else LOOK["ink"] for wall, c in zip(on_wall, colours, strict=True)]
    widths = np.where(on_wall, 3 * edge, edge)
    axes.scatter(cols, rows, side**2, marker="s", fc=fills, ec=edges, lw=widths, zorder=2)
    for row, col in trace.cells(_in_view(panel, trace, table.taken[: now.done][-1:])):
        _frame(axes, Crop(row, col, 1, 1), LOOK["path"], 2)


def _own_values(panel: Panel) -> dict[Cell, object]:
    """What each cell costs, or what it held in a program's own grid."""
    top, left, rows, cols = panel.view
    cells = list(product(range(top, top + rows), range(left, left + cols)))
    program = program_of(panel.trace) if panel.trace is not None else None
    if program and program.values:
        return {(row, col): program.values[row][col] for row, col in cells}
    if (maze := panel.maze) and maze.has_costs:
        return {cell: f"+{maze.costs[cell]}" for cell in cells if maze.costs[cell] > 1}
    return {}


def _draw_labels(axes: Axes, panel: Panel, labels: dict[Cell, object]) -> dict[Cell, object]:
    """The labels, and each cell's own value in a corner. Returns what stands in the middles."""
    cell, walls, corners = panel.cell, np.asarray(panel.walls), _own_values(panel)
    program = program_of(panel.trace) if panel.trace is not None else None
    if program and program.values and not panel.labels and not any(program.held or [True]):
        labels, corners = corners, {}  # With no numbers to come, the values take their place.
    for texts, shift, size, room in (labels, 0, 0.39, 0.74), (corners, 0.32, 0.23, 0.34):
        words = [(col + shift * 0.9, row + shift, str(text)) for (row, col), text in texts.items()]
        colours = ["white" if walls[at] else LOOK["ink"] for at in texts]
        axes.add_artist(lettering(words, axes.transData, cell * size, colours, cell * room))
    return labels


def _draw_ends(
    axes: Axes, panel: Panel, starts: list[Cell], goal: Cell | None, labels: dict[Cell, object]
) -> None:
    ends = dict.fromkeys(starts, "S")
    if goal is not None:
        ends[goal] = ends.get(goal, "") + "G"
    for shift, share in (0, 0.56), (0.33, 0.36):  # A label sends the letter into the corner.
        words = [
            (col - shift, row - shift, letter)
            for (row, col), letter in ends.items()
            if panel.view.holds(row, col) and ((row, col) in labels) == bool(shift)
        ]
        if words:
            side = max(11 if shift else 14, panel.cell * share)
            xs, ys, _ = zip(*words, strict=True)
            style: dict[str, Any] = {"ec": "white", "lw": 0.6, "zorder": 5, "clip_on": False}
            axes.scatter(xs, ys, (0.72 * side) ** 2, LOOK["path"], **style)
            axes.add_artist(lettering(words, axes.transData, side * 0.68, "w", side * 0.8, True))
