from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import mazelab as ml
from mazelab.core import search
from tests.support import MOVES, ORDERS, as_graph, mazes, shortest

ARTICLE = ml.Maze(
    [
        [0, 1, 0, 0, 0],
        [0, 0, 0, 1, 0],
        [0, 1, 0, 1, 0],
        [1, 1, 1, 0, 0],
        [0, 1, 0, 0, 1],
        [0, 1, 0, 0, 0],
    ]
)

# A line for each dequeue: the cell | the queue after it | that queue as cell values.
CODE = """\
0,0 | 1,0 | 0
1,0 | 2,0 1,1 | 0 0
2,0 | 1,1 | 0
1,1 | 1,2 | 0
1,2 | 0,2 2,2 | 0 0
0,2 | 2,2 0,3 | 0 0
2,2 | 0,3 | 0
0,3 | 0,4 | 0
0,4 | 1,4 | 0
1,4 | 2,4 | 0
2,4 | 3,4 | 0
3,4 | 3,3 | 0
3,3 | 4,3 | 0
4,3 | 4,2 5,3 | 0 0
4,2 | 5,3 5,2 | 0 0
5,3 | 5,2 5,4 | 0 0
5,2 | 5,4 | 0
5,4 | |
"""

PROSE = """\
0,0 | 1,0 0,1 | 0 1
1,0 | 0,1 2,0 1,1 | 1 0 0
0,1 | 2,0 1,1 | 0 0
2,0 | 1,1 3,0 2,1 | 0 1 1
1,1 | 3,0 2,1 1,2 | 1 1 0
3,0 | 2,1 1,2 | 1 0
2,1 | 1,2 | 0
1,2 | 0,2 2,2 1,3 | 0 0 1
0,2 | 2,2 1,3 0,3 | 0 1 0
2,2 | 1,3 0,3 3,2 2,3 | 1 0 1 1
1,3 | 0,3 3,2 2,3 | 0 1 1
0,3 | 3,2 2,3 0,4 | 1 1 0
3,2 | 2,3 0,4 | 1 0
2,3 | 0,4 | 0
0,4 | 1,4 | 0
1,4 | 2,4 | 0
2,4 | 3,4 | 0
3,4 | 3,3 4,4 | 0 1
3,3 | 4,4 4,3 | 1 0
4,4 | 4,3 | 0
4,3 | 4,2 5,3 | 0 0
4,2 | 5,3 4,1 5,2 | 0 1 0
5,3 | 4,1 5,2 5,4 | 1 0 0
4,1 | 5,2 5,4 | 0 0
5,2 | 5,4 5,1 | 0 1
5,4 | 5,1 | 1
"""

STEPS = (
    "  0   0   4   5   6 \n"
    "  1   2   3   0   7 \n"
    "  2   0   4   0   8 \n"
    "  0   0   0  10   9 \n"
    "  0   0  12  11   0 \n"
    "  0   0  13  12  13 \n"
)


@pytest.fixture(params=[0, 10**9], ids=["fast", "readable"])
def either_loop(request, monkeypatch):
    monkeypatch.setattr(search, "BIG", request.param)


def line(step):
    cell, *queue = (f"{row},{col}" for row, col in [step.cell, *step.queue])
    values = (str(int(ARTICLE.walls[cell])) for cell in step.queue)
    return " ".join([cell, "|", *queue, "|", *values])


@pytest.mark.usefixtures("either_loop")
@pytest.mark.parametrize(("enqueue_walls", "expected"), [(False, CODE), (True, PROSE)])
def test_the_articles_traces_and_table(enqueue_walls, expected):
    trace = ml.bfs(ARTICLE, enqueue_walls=enqueue_walls)
    assert [line(step) for step in trace] == expected.splitlines()
    assert trace.steps_table() == STEPS
    assert trace.moves == 13


def networkx_tree(maze, order, enqueue_walls):
    """networkx's BFS edges, which follow the order in which the edges were added."""
    graph = nx.DiGraph()
    graph.add_node(maze.start)
    for row, col in np.argwhere(~maze.walls).tolist():
        for down, across in map(MOVES.get, order):
            cell = row + down, col + across
            if maze.inside(cell) and (enqueue_walls or not maze.walls[cell]):
                graph.add_edge((row, col), cell)
    return list(nx.bfs_edges(graph, maze.start))


@pytest.mark.parametrize("order", ORDERS)
@settings(max_examples=15)
@given(maze=mazes())
def test_every_step_agrees_with_networkx(order, maze):
    for enqueue_walls in (False, True):
        edges = networkx_tree(maze, order, enqueue_walls)
        cells = [maze.start] + [child for _, child in edges]
        if maze.goal in cells:
            cells = cells[: cells.index(maze.goal) + 1]
        trace = ml.bfs(maze, order, enqueue_walls)
        assert [step.cell for step in trace] == cells
        assert [(step.cell, child) for step in trace for child in step.enqueued] == [
            edge for edge in edges if edge[0] in cells and edge[0] != maze.goal
        ]


@given(mazes(side=30))
def test_paths_and_distances_are_the_shortest(maze):
    trace, graph = ml.bfs(maze), as_graph(maze)
    assert trace.moves == shortest(maze)
    if trace.path is not None:
        assert (trace.path[0], trace.path[-1]) == (maze.start, maze.goal)
        assert len(trace.path) == trace.moves + 1
        assert all(graph.has_edge(*move) for move in pairwise(trace.path))
    true = nx.single_source_shortest_path_length(graph, maze.start)
    queued = [maze.start] + [cell for step in trace for cell in step.enqueued]
    expected = np.full(maze.shape, -1)
    for cell in queued:
        expected[cell] = true[cell]
    assert np.array_equal(trace.distances, expected)


@pytest.mark.usefixtures("either_loop")
def test_the_start_may_be_the_goal():
    trace = ml.bfs(ml.Maze([[0, 0]], goal=(0, 0)))
    assert (len(trace), trace.path, trace.moves, trace[0].queue) == (1, [(0, 0)], 0, [])


@pytest.mark.usefixtures("either_loop")
def test_no_route():
    trace = ml.bfs(ml.Maze([[0, 0, 1, 0]]))
    assert (len(trace), trace.path, trace.moves, trace.cost) == (2, None, None, None)
    assert trace.distances.tolist() == [[0, 1, -1, -1]]


def test_order_may_be_in_lower_case():
    assert ml.bfs(ml.Maze([[0, 0], [0, 0]]), "rdlu").path == [(0, 0), (0, 1), (1, 1)]


@pytest.mark.parametrize("function", [ml.bfs, ml.dfs, ml.dijkstra, ml.astar])
def test_bad_arguments(function):
    with pytest.raises(TypeError, match="needs a Maze, not a list"):
        function([[0]])
    for order in ("", "UUDR", "ULDRU", "NESW", None, True):
        with pytest.raises(ValueError, match="each of U, L, D and R once"):
            function(ARTICLE, order)
