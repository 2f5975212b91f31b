import gc
import sys
import weakref
from unittest.mock import Mock

import ipywidgets
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import mazelab as ml
from mazelab.views import exercises, kept
from mazelab.views.saving import WIDGET_VIEW, keep_stills

TRACE = ml.bfs(ml.example("article"))


def test_step_reads_and_writes_the_slider():
    replay = ml.replay(TRACE, step=3)
    assert (replay.step, replay.slider.max) == (3, 18)
    replay.step = 18
    assert replay.slider.value == 18
    replay.slider.value = 5
    assert replay.step == 5
    assert repr(replay) == "<Replay at step 5 of BFS: 18 dequeues, 13 moves, largest queue 2>"


@pytest.mark.parametrize("make", [ml.replay, ml.compare, ml.be_the_queue, ml.predict])
def test_a_widget_brings_a_still_picture(make):
    assert set(make(TRACE)._repr_mimebundle_()[0]) == {"text/plain", "image/png", WIDGET_VIEW}
    with pytest.raises(TypeError, match="needs a Trace"):
        make(TRACE.maze)


def test_past_the_limit_a_replay_says_so_and_is_only_a_picture():
    data, _ = ml.replay(ml.bfs(ml.Maze(np.zeros((1100, 1001)))))._repr_mimebundle_()
    assert set(data) == {"text/plain", "image/png"}
    assert "the limit is 1,100,000" in data["text/plain"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: ml.replay(TRACE, step=19),
        lambda: ml.replay(TRACE, labels="names"),
        lambda: setattr(ml.replay(TRACE), "step", -1),
        lambda: ml.predict(TRACE, distance=(6, 0)),
        lambda: ml.predict(TRACE, distance=(0, 0), queue_after=1),
        lambda: ml.be_the_queue(TRACE, dequeues=0),
        lambda: ml.predict(TRACE, distance=(1.5, 2)),
        lambda: ml.predict(TRACE, distance=5),
    ],
)
def test_impossible_requests_are_refused(call):
    with pytest.raises(ValueError):
        call()


@pytest.mark.parametrize(("dequeues", "last"), [(np.int64(2), 2), (2.5, 2), (np.inf, 18)])
def test_being_the_queue_ends_at_a_whole_step(dequeues, last):
    exercise = ml.be_the_queue(TRACE, dequeues=dequeues)
    assert repr(exercise) == f"<Exercise. Be the queue for {last} dequeues>"


def test_a_widget_has_its_still_with_the_display_methods_of_ipywidgets_7(monkeypatch):
    monkeypatch.delattr(ipywidgets.Widget, "_repr_mimebundle_")
    monkeypatch.setattr(ipywidgets.Widget, "_ipython_display_", print, raising=False)
    editor = ml.editor()
    data, _ = DisplayFormatter().format(editor)
    assert data["image/png"] and data[WIDGET_VIEW]["model_id"] == editor.model_id


def test_colab_is_told_which_widget_manager_to_use(monkeypatch):
    colab = Mock(_widgets=Mock(_installed_url="manager.js"))
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    _, metadata = ml.editor()._repr_mimebundle_()
    assert metadata[WIDGET_VIEW] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
    assert metadata["image/png"]["width"]


def test_discarded_replays_let_go_of_big_traces(monkeypatch):
    monkeypatch.setattr(kept, "BIG", 10)
    traces = [ml.bfs(TRACE.maze) for _ in range(5)]
    replays, weak = list(map(ml.replay, traces)), list(map(weakref.ref, traces))
    del traces[1:]
    gc.collect()
    assert [trace() is not None for trace in weak] == [True, False, False, True, True]
    assert "image/png" in replays[0]._repr_mimebundle_()[0]
    assert set(replays[1]._repr_mimebundle_()[0]) == {"text/plain", "text/html", WIDGET_VIEW}


@pytest.mark.parametrize(
    ("exercise", "numbers", "chips"),
    [
        (lambda: ml.number_rings(TRACE.maze), {(0, 0): "0"}, []),
        (lambda: ml.predict(TRACE, distance=(2, 4)), {(2, 4): "?"}, []),
        (lambda: ml.predict(TRACE, queue_after=0), {}, []),
        (lambda: ml.predict(TRACE, queue_after=2), {(0, 0): "0", (1, 0): "1"}, ["(1, 0)"]),
        (lambda: ml.be_the_queue(TRACE), {(0, 0): "0"}, ["(0, 0)"]),
    ],
)
def test_the_still_of_an_exercise_gives_nothing_away(written, exercise, numbers, chips):
    cells, rest = written(exercise().still())
    assert {at: text for at, text in cells.items() if text not in "SG"} == numbers
    assert [text for text in rest if text[0] == "("] == chips


def test_progress_outlives_running_the_cell_again_and_is_in_the_still(written, monkeypatch):
    monkeypatch.setattr(exercises, "_progress", {})
    scene = {"step": 2, "pushes": 3, "cells": [[1, 0]]}  # (2, 0) has joined, and (1, 1) not yet.
    progress = {"mistakes": 2, "summary": "So far: 1 of 6.", "scene": scene}
    ml.be_the_queue(TRACE).view.progress = progress
    again = ml.be_the_queue(ml.bfs(TRACE.maze))
    cells, rest = written(again.still())
    assert (again.done, again.mistakes, ml.be_the_queue(TRACE, step=1).mistakes) == (False, 2, 0)
    assert (2, 0) in cells and (1, 1) not in cells and rest[-1].startswith("So far: 1 of 6.")


def test_an_exercise_on_a_big_maze_has_numbers_in_its_still(written):
    trace = ml.bfs(ml.generate(41, 61, kind="loops"))
    cells, rest = written(ml.be_the_queue(trace, step=300).still())
    assert cells[trace[300].cell] == str(trace[300].distance)
    assert any(text.startswith("A part of the 41×61 grid") for text in rest)


def test_a_server_drops_only_the_views_that_have_a_still():
    outputs = [{"data": {WIDGET_VIEW: {}, kind: ""}} for kind in ("image/png", "text/plain")]
    keep_stills({"type": "notebook", "content": {"cells": [{"outputs": outputs}, {}]}})
    assert [WIDGET_VIEW in output["data"] for output in outputs] == [False, True]
