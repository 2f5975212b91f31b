"""Writing a trace or a widget to a file that needs no notebook."""

from __future__ import annotations

import base64
import html
import io
from os import PathLike
from pathlib import Path

import numpy as np

from mazelab.core.errors import BriefError
from mazelab.core.trace import Trace
from mazelab.files import write_safely
from mazelab.views import assets
from mazelab.views.exercises import Exercise
from mazelab.views.listings import listing_of
from mazelab.views.look import LOOK
from mazelab.views.payload import checked_trace, replay_data, too_big
from mazelab.views.pictures import Picture, can_plot, checked_step, need_matplotlib, side_by_side
from mazelab.views.program import program_of
from mazelab.views.replay import Replay

SUFFIXES = ".html", ".gif", ".png", ".svg", ".pdf"
MOST_SKETCHED = 10_000  # Cells.

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
body {{ max-width: 1080px; margin: 0 auto; padding: 12px; font-family: system-ui, sans-serif; }}
noscript * {{ max-width: 100%; }}
{style}</style>
<h2>{title}</h2>
<noscript>
<p>This page cannot move until its script may run. In JupyterLab, press <b>Trust HTML</b> above,
or download the file and open it in a browser.</p>
{still}
</noscript>
{view}
<script>{script}</script>
</html>
"""


class MissingFolderError(BriefError, FileNotFoundError):
    """There is nowhere to write the file."""


def export(
    trace: Trace | Replay | Exercise, path: str | PathLike[str], *, step: int | None = None
) -> None:
    """Write a replay (.html), an animation (.gif) or a picture (.png, .svg, .pdf).

    `step` is the number of dequeues done: where a replay opens, an animation stops, or a picture
    is taken. In place of a trace, give a replay or a comparison to have it as it is shown, or a
    click exercise to have it as .html.
    """
    suffix, folder = Path(path).suffix.lower(), Path(path).expanduser().absolute().parent
    if suffix not in SUFFIXES:
        raise ValueError(f"Cannot tell what to write to {path}. End it in {', '.join(SUFFIXES)}.")
    if not folder.is_dir():
        raise MissingFolderError(f"There is no folder {folder}. Make it, or choose another.")
    if isinstance(trace, Exercise):
        if suffix != ".html" or step is not None:
            raise ValueError("An exercise is exported whole, to a name that ends in .html.")
        return write_safely(path, _exercise_page(trace))
    if suffix != ".html":
        need_matplotlib(f"A {suffix} file")
    replay = trace if isinstance(trace, Replay) else None
    traces = replay.traces if replay else [checked_trace(trace)]
    last, values = max(map(len, traces)), replay is not None and replay.labels == "values"
    if step is not None:
        step = checked_step(step, last)
    elif replay and suffix != ".gif":
        step = replay.step

    with_code = replay and "code" in replay.view.data.get("traces", [{}])[0]
    code = (program_of(traces[0]) or listing_of(traces[0])) if with_code else None

    def still(step: int | None) -> Picture:
        return side_by_side(traces, "", step=step, values=values, code=code)

    if suffix == ".html":
        if refusal := next(filter(None, map(too_big, traces)), None):
            raise ValueError(f"{refusal} Export a .png instead.")
        data = replay.view.data if replay else replay_data(traces, None, "cells")
        title = f"{' and '.join(each.name for each in traces)}, one dequeue at a time"
        view = assets.embedded("replay", {"data": data, "step": step or 0})
        content = _page(title, view, still(step or 0))
    elif suffix == ".gif":
        from mazelab.views.plotting.animation import as_gif

        content = as_gif(lambda step: still(step).figure, last if step is None else step)
    else:
        file = io.BytesIO()
        still(step).figure.savefig(file, format=suffix[1:], dpi=200)
        content = file.getvalue()
    write_safely(path, content)


def _exercise_page(exercise: Exercise) -> bytes:
    """It opens at the beginning, whatever has been answered in the notebook."""
    if exercise.refusal:
        raise ValueError(exercise.refusal)
    view = assets.embedded(exercise.view.name, exercise.state() | {"progress": {}})
    return _page(exercise.title, view, Picture([exercise.panel(exercise.opening)], ""))


def _page(title: str, view: str, still: Picture) -> bytes:
    return PAGE.format(
        title=html.escape(title),
        style=assets.STYLE,
        still=_image(still) if can_plot() else _walls(still),
        view=view,
        script=assets.page_script(),
    ).encode()


def _image(still: Picture) -> str:
    source = f"data:image/png;base64,{base64.b64encode(still.png()).decode()}"
    return f'<img alt="A still picture" width="{still.width}" src="{source}">'


def _walls(still: Picture) -> str:
    """With neither matplotlib nor a script, the walls alone are the picture."""
    panel = still.panels[0]
    if panel.walls is None or panel.walls.size > MOST_SKETCHED:
        return ""
    rows, cols = panel.walls.shape
    walls = "".join(f"M{col} {row}h1v1h-1z" for row, col in np.argwhere(panel.walls).tolist())
    box = f'viewBox="0 0 {cols} {rows}" width="{panel.size[0]:.0f}"'
    floor = f"background: {LOOK['floor']}; outline: 1px solid gray"
    return f'<svg {box} style="{floor}"><path d="{walls}" fill="{LOOK["wall"]}"/></svg>'
