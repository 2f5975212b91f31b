"""Breadth-first search on mazes, recorded step by step for the lessons to replay."""

from importlib import import_module
from typing import TYPE_CHECKING

from mazelab.course import example
from mazelab.formats import load, parse
from mazelab.graph import bfs_graph
from mazelab.maze import Maze, MazeError
from mazelab.other_searches import astar, dfs, dijkstra
from mazelab.search import bfs
from mazelab.trace import Trace

if TYPE_CHECKING:
    from mazelab.generator import generate
    from mazelab.tutor.checking import check
    from mazelab.tutor.watching import watch
    from mazelab.views.editor import editor
    from mazelab.views.exercises import be_the_queue, number_rings, predict
    from mazelab.views.export import export
    from mazelab.views.pictures import picture
    from mazelab.views.replay import compare, replay

# These load on first use, so that the command line starts without matplotlib or the widgets.
_HOMES = {
    "be_the_queue": "views.exercises",
    "check": "tutor.checking",
    "compare": "views.replay",
    "editor": "views.editor",
    "export": "views.export",
    "generate": "generator",
    "number_rings": "views.exercises",
    "picture": "views.pictures",
    "predict": "views.exercises",
    "replay": "views.replay",
    "watch": "tutor.watching",
}

__all__ = [
    "Maze",
    "MazeError",
    "Trace",
    "astar",
    "be_the_queue",
    "bfs",
    "bfs_graph",
    "check",
    "compare",
    "dfs",
    "dijkstra",
    "editor",
    "example",
    "export",
    "generate",
    "load",
    "number_rings",
    "parse",
    "picture",
    "predict",
    "replay",
    "watch",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'mazelab' has no attribute {name!r}")
    return getattr(import_module(f"mazelab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
