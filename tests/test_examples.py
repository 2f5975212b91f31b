"""Each shipped maze shows the one thing that it is there for."""

from collections import deque
from itertools import pairwise

import networkx as nx
import pytest

import mazelab as ml
from tests.support import MOVES, ORDERS, ROOT, as_graph, shortest


def with_a_stack(maze, order="ULDR"):
    graph, stack, distance = as_graph(maze), [maze.start], {maze.start: 0}
    while (cell := stack.pop()) != maze.goal:
        for letter in order:
            beside = cell[0] + MOVES[letter][0], cell[1] + MOVES[letter][1]
            if beside in graph and beside not in distance:
                distance[beside] = distance[cell] + 1
                stack.append(beside)
    return distance[cell]


def test_the_article_cannot_tell_a_queue_from_a_stack():
    maze = ml.example("article")
    assert {with_a_stack(maze, order) for order in ORDERS} == {13}
    assert len(list(nx.all_shortest_paths(as_graph(maze), maze.start, maze.goal))) == 1
    assert ml.bfs(maze).largest_queue == 2


def test_stack_trap_can():
    maze = ml.example("stack-trap")
    assert (with_a_stack(maze), ml.bfs(maze).moves) == (6, 2)


def test_plaza_has_diamond_rings_a_long_queue_and_many_shortest_paths():
    maze = ml.example("plaza")
    trace = ml.bfs(maze)
    assert all(trace.distances[r, c] == abs(r - 3) + abs(c - 4) for r, c in as_graph(maze))
    assert trace.largest_queue > 12
    assert trace.path != ml.bfs(maze, order="RDLU").path


def test_two_routes_has_a_short_one_that_sets_off_away_from_the_goal():
    maze = ml.example("two-routes")
    routes = sorted(nx.all_simple_paths(as_graph(maze), maze.start, maze.goal), key=len)
    assert len(routes) == 2 and len(routes[0]) < len(routes[1])
    assert routes[0][1][1] < maze.start[1] < maze.goal[1]


def test_no_route_has_floor_that_is_never_reached():
    maze = ml.example("no-route")
    assert shortest(maze) is None
    assert (ml.bfs(maze).distances[~maze.walls] == -1).sum() > 1


def test_spiral_needs_all_four_moves():
    path = ml.bfs(ml.example("spiral")).path
    assert len({(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)}) == 4


def test_open_makes_late_marking_explode():
    maze = ml.example("open")
    graph, queue, seen, dequeues = as_graph(maze), deque([maze.start]), set(), 1
    while (cell := queue.popleft()) != maze.goal:
        seen.add(cell)
        queue.extend(beside for beside in graph[cell] if beside not in seen)
        dequeues += 1
    assert (dequeues, len(ml.bfs(maze))) == (136_136, 100)


def test_mud_makes_the_fewest_moves_dear():
    maze = ml.example("mud")
    assert ml.bfs(maze).cost > 2 * shortest(maze, "weight")


def test_cup_lures_a_star_which_still_wins():
    maze = ml.example("cup")
    trace = ml.astar(maze)
    assert (3, 7) in [step.cell for step in trace] and (3, 7) not in trace.path
    assert trace.moves == shortest(maze) and len(trace) < 0.6 * len(ml.dijkstra(maze))


def test_an_unknown_name_lists_every_example():
    with pytest.raises(ml.MazeError) as error:
        ml.example("../article")
    assert all(path.stem in str(error.value) for path in (ROOT / "mazes").iterdir())
