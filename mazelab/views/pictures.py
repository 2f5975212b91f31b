"""Still pictures of mazes and traces."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np

from mazelab.core._validation import checked_walls
from mazelab.core.errors import BriefError
from mazelab.core.grid_trace import GridTrace
from mazelab.core.maze import Maze
from mazelab.core.trace import Trace
from mazelab.views import canvas
from mazelab.views.cropping import crop_to
from mazelab.views.panel import ROOM, Moment, Panel, read_cells, read_labels
from mazelab.views.program import Program
from mazelab.words import count

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class NotInstalledError(BriefError, ImportError):
    """This needs matplotlib, which a browser's Python does not have."""


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def need_matplotlib(what: str) -> None:
    if not can_plot():
        raise NotInstalledError(f"{what} needs matplotlib, which comes with the installed course.")


class Picture:
    """Panels in a row. A notebook shows them as a PNG, which even an untrusted one keeps."""

    def __init__(self, panels: Sequence[Panel], text: str, footer: str = "") -> None:
        self.panels, self.text, self.footer = panels, text, footer

    @cached_property
    def figure(self) -> Figure:
        need_matplotlib("A picture's .figure")
        from mazelab.views.plotting.figure import draw

        return draw(self.panels, self.footer)

    @property
    def width(self) -> int:
        """In screen pixels. The PNG has more, to be sharp."""
        return round(self.figure.get_figwidth() * 100)

    def png(self) -> bytes:
        figure = self.figure
        from mazelab.views.plotting.figure import as_png

        return as_png(figure, any(p.walls is not None and p.cell < 2 for p in self.panels))

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if not can_plot():
            return {"text/plain": self.text, "text/html": canvas.html(self.panels, self.footer)}, {}
        data = {"text/plain": self.text, "image/png": self.png()}
        return data, {"image/png": {"width": self.width}}


def picture(
    subject: Any,
    *,
    step: int | None = None,
    labels: Any = None,
    path: Any = None,
    title: str | None = None,
) -> Picture:
    """Draw a maze, a bare grid of 0 and 1, or a trace after `step` dequeues (the end by default).

    `labels`, a dict or a whole table, writes in the cells, and shades those that get a whole
    number. `path` draws a line through cells; on a trace it replaces the route found, so `path=[]`
    hides that. Where the cells are too small to write in, a part is shown again, larger.
    """
    if isinstance(subject, Maze | Trace):
        text = repr(subject)
    elif isinstance(subject, list | tuple | np.ndarray):
        subject = checked_walls(subject)
        text = "<Grid {}×{}>".format(*subject.shape)
    else:
        raise TypeError(f"A picture needs a Maze or a Trace, not {type(subject).__name__}.")
    if step is not None:
        step = checked_step(step, len(subject)) if isinstance(subject, Trace) else None
    panel = Panel(subject, step)
    if panel.walls is not None:
        panel = replace(
            panel,
            labels={} if labels is None else read_labels(labels, panel.walls.shape),
            path=None if path is None else read_cells(path, "Each item of path="),
        )
    return _arranged([panel], text, "" if title is None else str(title), "")


def side_by_side(
    traces: Sequence[Trace],
    text: str,
    *,
    step: int | None = None,
    footer: str = "",
    values: bool = False,
    code: Program | None = None,
) -> Picture:
    """One panel for each trace. Given a `step`, each shows its queue too."""
    room = ROOM if len(traces) == 1 else 440 if len(traces) == 2 else 380
    panels = [Panel(trace, step, values=values, code=code, room=room) for trace in traces]
    return _arranged(panels, text, "", footer)


def checked_step(step: int, last: int) -> int:
    """`step` counts the dequeues done."""
    if not 0 <= operator.index(step) <= last:
        raise ValueError(f"There is no step {step}: steps run from 0 to {last}.")
    return int(step)


def _arranged(panels: list[Panel], text: str, title: str, footer: str) -> Picture:
    """Head each panel, and add what the reader would otherwise miss."""
    panels = [replace(panel, heading=title or _heading(panel)) for panel in panels]
    first, notes = panels[0], []
    if len(panels) == 1 and first.trace is not None and Moment(first.trace, first).over:
        # Below its first line, a learner's trace says what went wrong with the call.
        notes = [line for line in repr(first.trace).splitlines()[1:] if line not in footer]
    cramped = first.walls is not None and not first.labelled
    if cramped and len(panels) == 1 and len(cells := _what_matters(first)):
        part = crop_to(first.shape, cells)
        panels = [
            replace(first, room=420, code=None, outline=part),
            replace(first, room=500, crop=part),
        ]
    return Picture(panels, text, " ".join([*notes, footer]).strip())


def _heading(panel: Panel) -> str:
    if (trace := panel.trace) is None:
        return ""
    noun = "step" if trace.kind == "calls" else "dequeue"
    if panel.step is not None and panel.step < len(trace):
        return f"{trace.name}: after {count(panel.step, noun)}"
    return f"{trace.name}: {count(len(trace), noun)}, {trace.result()}"


def _what_matters(panel: Panel) -> Any:
    """The cells whose writing should be legible, those that matter most first."""
    if panel.labels:
        cells = np.array(list(panel.labels))
        centre = panel.maze.start if panel.maze else cells[0]
        return cells[np.argsort(abs(cells - centre).max(axis=1), kind="stable")]
    if isinstance(panel.subject, GridTrace) and panel.step is not None:
        table = panel.subject.table
        return (
            table.cell[table.taken[panel.step - 1 : panel.step]] if panel.step else table.cell[:1]
        )
    return []
