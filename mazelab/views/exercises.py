"""Exercises without code. They are made from a trace, so they work on any maze."""

from __future__ import annotations

import json
from dataclasses import replace
from hashlib import sha256
from typing import Any

import numpy as np
import traitlets

from mazelab.core.grid_trace import GridTrace, MazeTrace
from mazelab.core.maze import Maze, within
from mazelab.core.search import bfs
from mazelab.core.trace import Trace
from mazelab.views.cropping import crop_to
from mazelab.views.panel import Moment, Panel, number_of, read_cells
from mazelab.views.payload import checked_trace, describe, node_name, too_big
from mazelab.views.pictures import Picture, checked_step
from mazelab.views.widget import RUN_ME, Answered, Live
from mazelab.words import count

ALL_RING_CELLS = 40  # If the goal's ring ends within this many cells, the rings go all the way.
SOME_RING_CELLS = 24  # Otherwise they stop at about this many.

# Each exercise's progress, by a digest of its question, so that running its cell again keeps it.
_progress: dict[bytes, dict[str, Any]] = {}


class _Scored(Answered):
    # Empty until the first answer. The browser writes its own state here, and for Python:
    # `done`, `mistakes`, a `summary` in words, and the `scene` that a still should show.
    progress = traitlets.Dict().tag(sync=True)


class Exercise(Live):
    """`done` says whether the learner has reached the end, and `mistakes` counts wrong answers.

    A `scene` has the `step` and `pushes` of a Panel (with no step, the bare grid), `labels` as
    [row, column, label], and `cells` that must be in view, those that matter most first.
    """

    def __init__(
        self, name: str, title: str, trace: Trace, scene: dict[str, Any], **data: Any
    ) -> None:
        self.title, self.trace, self.opening = title, trace, scene
        self.refusal = too_big(trace)
        data = {} if self.refusal else data | {"trace": describe(trace)}
        self._question = sha256(json.dumps([name, data]).encode()).digest()
        super().__init__(_Scored(name, data=data, progress=_progress.get(self._question, {})))
        self.view.observe(self._keep, "progress")

    def _keep(self, change: Any) -> None:
        _progress[self._question] = change.new
        self.renew_still(change.owner.post)

    @property
    def done(self) -> bool:
        return bool(self.view.progress.get("done"))

    @property
    def mistakes(self) -> int:
        return int(self.view.progress.get("mistakes", 0))

    def panel(self, scene: dict[str, Any]) -> Panel:
        step = scene.get("step")
        panel = Panel(self.trace, step or 0, scene.get("pushes"), heading=self.title)
        if (walls := panel.walls) is None:
            return panel
        return replace(
            panel,
            subject=(panel.maze or walls) if step is None else self.trace,
            labels={(row, col): label for row, col, label in scene.get("labels", ())},
            crop=None if panel.labelled else crop_to(walls.shape, scene["cells"]),
        )

    def still(self) -> Picture:
        progress = self.view.progress
        footer = self.refusal or f"{progress.get('summary', '')}\n{RUN_ME}"
        return Picture([self.panel(progress.get("scene", self.opening))], repr(self), footer)

    def __repr__(self) -> str:
        return f"<Exercise. {self.title}{'. ' + self.refusal if self.refusal else ''}>"


def number_rings(maze: Maze) -> Exercise:
    """Click the cells one move from the start, then those two moves away, and so on."""
    trace = bfs(maze)
    distance = trace.table.distance
    rings = int(distance[-1]) if trace.moves is None else trace.moves
    if np.count_nonzero(distance <= rings) > ALL_RING_CELLS:
        rings = min(rings, max(int(distance[SOME_RING_CELLS]) - 1, 1))
    scene = {"labels": [[*maze.start, 0]], "cells": [maze.start]}
    return Exercise("rings", "Number the rings", trace, scene, rings=rings)


def be_the_queue(trace: Trace, *, step: int = 0, dequeues: int = 6) -> Exercise:
    """From `step` on, click the cell that leaves the queue and then those that join it."""
    step = checked_step(step, len(_with_a_queue(trace)))
    if dequeues < 1:
        raise ValueError("dequeues must be at least 1.")
    last = int(min(step + dequeues, len(trace)))
    title = f"Be the queue for {count(last - step, 'dequeue')}"
    return Exercise("queue", title, trace, _scene_at(trace, step), first=step, last=last)


def predict(trace: Trace, *, distance: Any = None, queue_after: int | None = None) -> Exercise:
    """Ask for the `distance` of a cell, or for the queue after `queue_after` dequeues.

    With neither, ask for the distance of the last cell dequeued: the goal, if there is a route.
    """
    checked_trace(trace)
    if queue_after is not None:
        if distance is not None:
            raise ValueError("Ask one thing at a time: distance= or queue_after=.")
        step = checked_step(queue_after, len(_with_a_queue(trace)))
        title = f"Predict the queue after {count(step, 'dequeue')}"
        # Before the first dequeue there is no earlier queue to show, only the answer.
        scene = _scene_at(trace, max(step - 1, 0)) | ({} if step else {"pushes": 0})
        return Exercise("nextQueue", title, trace, scene, step=step)
    if distance is None and len(trace) == 0:
        raise ValueError("This trace has no dequeues, so there is nothing to predict.")
    cell = trace[-1].cell if distance is None else distance
    if all(number_of(trace, entry) is None for entry in range(len(trace.table.parent))):
        raise ValueError(f"We saw {trace.name} keep no distances, so there is none to predict.")
    standing, scene, place = Moment(trace, Panel(trace)).standing, _scene_at(trace, 0), None
    if isinstance(trace, GridTrace):
        cell = place = read_cells([cell], "distance=")[0]
        if not within(cell, trace.walls.shape):
            raise ValueError(f"{cell} is not a cell of this maze. Give distance=(row, column).")
        on_a_wall = isinstance(trace, MazeTrace) and trace.walls[cell]
        its = (
            [] if on_a_wall else standing[(trace.table.cell[standing] == cell).all(axis=1)].tolist()
        )
        scene = {"labels": [[*cell, "?"]], "cells": [cell, *trace.cells(standing[:1])]}
    else:
        its = [entry for entry in standing.tolist() if trace.table.cell[entry] == cell]
    answer, name = number_of(trace, its[-1]) if its else None, node_name(cell)
    question = {"place": place, "called": name, "answer": answer}
    entry = -1 if answer is None else its[-1]
    title = f"Predict the distance of {name}"
    return Exercise("distance", title, trace, scene, entry=entry, **question)


def _with_a_queue(trace: Trace) -> Trace:
    """Only a search in which each step takes one entry out can be acted by hand."""
    table = checked_trace(trace).table
    if (table.popped[table.taken] != np.arange(len(trace))).any():
        raise ValueError(
            f"Not every step of {trace.name} takes an entry out of a queue, "
            "so this exercise cannot follow it. Watch it with ml.replay."
        )
    return trace


def _scene_at(trace: Trace, step: int) -> dict[str, Any]:
    if not isinstance(trace, GridTrace):
        return {"step": step}
    return {"step": step, "cells": trace.cells(trace.waiting(step - 1)[:50]) or [(0, 0)]}
