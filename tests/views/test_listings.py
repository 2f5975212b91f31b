"""The code beside a replay is run here, exactly as it is shown."""

import heapq
import random
import sys
import textwrap
from collections import deque
from itertools import count
from math import inf

import pytest

import mazelab as ml
from mazelab.views.listings import listing_of
from tests.support import MOVES, manhattan


def run(source, **names):
    """For step 0 and then each pass of the loop: the lines run, what it took, and what waits."""
    names |= {"deque": deque, "count": count, "inf": inf, **vars(heapq)}
    exec("def shown():\n" + textwrap.indent("\n".join(source), "    "), names)
    loop = next(index for index, line in enumerate(source) if line.startswith("while"))
    steps, lines = [], set()

    def end_step(held):
        waiting = (
            [entry[-1] for entry in sorted(held["heap"])]
            if "heap" in held
            else list(held["queue"] if "queue" in held else reversed(held["stack"]))
        )
        steps.append((tuple(sorted(lines)), held.get("cell", held.get("node")), waiting))
        lines.clear()

    def tracer(frame, event, _):
        if frame.f_code is not names["shown"].__code__:
            return None
        if event == "line":
            if frame.f_lineno - 2 == loop:
                end_step(frame.f_locals)
            lines.add(frame.f_lineno - 2)
        elif event == "return" and lines != {loop}:  # Finding the queue empty is no new step.
            end_step(frame.f_locals)
        return tracer

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        names["shown"]()
    finally:
        sys.settrace(before)
    return steps


def check(trace, **names):
    listing = listing_of(trace)
    first, *steps = run(listing.source, **names)
    assert first[0] == listing.ran[0]
    assert steps == [
        (lines, step.cell, step.queue) for lines, step in zip(listing.ran[1:], trace, strict=True)
    ]


def helpers(maze, order):
    def cells_beside(cell):
        return [(cell[0] + MOVES[way][0], cell[1] + MOVES[way][1]) for way in order]

    return {
        "grid": maze.grid,
        "start": maze.start,
        "goal": maze.goal,
        "cells_beside": cells_beside,
        "inside": lambda grid, cell: maze.inside(cell),
        "neighbours": lambda grid, cell: [
            each for each in cells_beside(cell) if maze.inside(each) and not maze.walls[each]
        ],
        "price": lambda cell: int(maze.costs[cell]),
    }


def erratic(cell, goal):
    return hash(cell) % 11


def mazes():
    yield from map(ml.example, ["article", "cup", "mud", "no-route"])
    yield ml.Maze([[0]])
    yield ml.parse("S#\n#G")
    yield ml.generate(21, 21, "scatter")  # Big enough for the fast search.
    for seed in range(12):
        dice = random.Random(seed)
        walls = ml.generate(6, 7, "scatter", seed, solvable=seed % 3 > 0).walls
        yield ml.Maze(walls, costs=[[dice.choice([1, 1, 2, 9]) for _ in row] for row in walls])


@pytest.mark.parametrize(
    ("search", "options"),
    [
        (ml.bfs, {}),
        (ml.bfs, {"enqueue_walls": True}),
        (ml.dfs, {}),
        (ml.dijkstra, {}),
        (ml.astar, {}),
        (ml.astar, {"heuristic": erratic}),
    ],
)
def test_a_listing_gives_the_trace_beside_it_and_runs_the_marked_lines(search, options):
    for seed, maze in enumerate(mazes()):
        order = "".join(random.Random(seed).sample("ULDR", 4))
        heuristic = options.get("heuristic", manhattan)
        check(search(maze, order, **options), **helpers(maze, order), heuristic=heuristic)


def test_so_does_a_graphs_with_or_without_limits():
    endings = set()
    for seed in range(80):
        dice = random.Random(seed)
        graph = {node: dice.choices(range(14), k=dice.randrange(4)) for node in range(14)}
        goal = dice.choice([None, 13])
        limits = {"max_depth": dice.choice([None, 0, 2]), "limit": dice.choice([1, 5, 99])}
        trace = ml.bfs_graph(graph, 0, goal, **limits)
        check(trace, start=0, is_goal=lambda n, to=goal: n == to, neighbours=graph.get, **limits)
        endings.add(trace.ending)
    assert endings == {"goal", "limit", "depth", "no route", "all"}
