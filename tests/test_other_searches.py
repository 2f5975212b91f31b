import heapq
from collections import Counter
from itertools import count, pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazelab as ml
from tests.support import MOVES, ORDERS, as_graph, manhattan, mazes, random_maze, shortest

orders = st.sampled_from(ORDERS)
any_costs = mazes() | mazes(costs=True)


def beside(maze, cell, order):
    cells = [(cell[0] + down, cell[1] + across) for down, across in map(MOVES.get, order)]
    return [cell for cell in cells if maze.inside(cell) and not maze.walls[cell]]


def patchy(maze):
    """The true cost from some cells and 0 from the rest: admissible, but not consistent."""
    true = nx.shortest_path_length(as_graph(maze), target=maze.goal, weight="weight")
    return lambda cell, goal: true.get(cell, 0) if (cell[0] + 2 * cell[1]) % 3 == 0 else 0


def assert_cheapest(maze, trace):
    assert trace.cost == shortest(maze, "weight")
    if trace.path is not None:
        assert (trace.path[0], trace.path[-1]) == (maze.start, maze.goal)
        assert nx.path_weight(as_graph(maze), trace.path, "weight") == trace.cost
        assert trace.distances[maze.goal] == trace.cost


@given(mazes(), orders)
def test_dfs_visits_in_the_order_of_recursion(maze, order):
    depths = {}

    def visit(cell, path):
        depths[cell] = len(path) - 1
        if cell == maze.goal:
            return path
        for neighbour in beside(maze, cell, order):
            if neighbour not in depths and (found := visit(neighbour, [*path, neighbour])):
                return found
        return None

    path, trace = visit(maze.start, [maze.start]), ml.dfs(maze, order)
    assert list(dict.fromkeys(step.cell for step in trace)) == list(depths)
    assert trace.path == path
    assert {cell: trace.distances[cell] for cell in depths} == depths


@given(mazes(), orders)
def test_a_stack_trace_matches_a_real_list(maze, order):
    stack = [maze.start]
    for step in ml.dfs(maze, order):
        assert step.cell == stack.pop()
        stack += step.enqueued
        assert step.queue == stack[::-1]


@pytest.mark.parametrize("guess", ["none", "manhattan", "patchy", "too high"])
@given(maze=any_costs, order=orders)
def test_a_priority_trace_matches_a_real_heap(guess, maze, order):
    heuristic = {
        "none": lambda cell, goal: 0,
        "manhattan": manhattan,
        "patchy": patchy(maze),
        "too high": lambda cell, goal: 7.5 * manhattan(cell, goal),
    }[guess]
    trace = ml.dijkstra(maze, order) if guess == "none" else ml.astar(maze, order, heuristic)
    age, heap = count(), [(0, 0, -1, maze.start)]
    for step in trace:
        _, minus_cost, _, cell = heapq.heappop(heap)
        assert (step.cell, step.distance) == (cell, -minus_cost)
        for cell in step.enqueued:
            cost = step.distance + int(maze.costs[cell])
            heapq.heappush(heap, (cost + heuristic(cell, maze.goal), -cost, next(age), cell))
        assert step.queue == [entry[-1] for entry in sorted(heap)]


@given(any_costs, orders)
def test_dijkstra_agrees_with_networkx(maze, order):
    trace = ml.dijkstra(maze, order)
    assert_cheapest(maze, trace)
    true = nx.single_source_dijkstra_path_length(as_graph(maze), maze.start)
    assert all(trace.distances[step.cell] == true[step.cell] for step in trace)
    assert all(one.distance <= other.distance for one, other in pairwise(trace))


@given(any_costs, orders)
def test_astar_agrees_with_networkx_and_looks_at_no_more_than_dijkstra(maze, order):
    trace = ml.astar(maze, order)
    assert_cheapest(maze, trace)
    assert {step.cell for step in trace} <= {step.cell for step in ml.dijkstra(maze, order)}


def test_astar_reopens_cells_for_an_inconsistent_heuristic():
    reopened = 0
    for seed in range(60):
        maze = random_maze(seed, 9, 9, density=0.15, costs=True)
        trace = ml.astar(maze, heuristic=patchy(maze))
        assert_cheapest(maze, trace)
        expansions = Counter(step.cell for step in trace if step.enqueued)
        reopened += any(times > 1 for times in expansions.values())
    assert reopened > 10


@given(mazes(costs=True), orders)
def test_only_stale_entries_and_the_goal_try_no_neighbours(maze, order):
    trace, best = ml.astar(maze, order, patchy(maze)), {maze.start: 0}
    for step in trace:
        tried = step.distance == best[step.cell] and step.cell != maze.goal
        assert len(step.neighbours) == (4 if tried else 0)
        assert [cell for cell, was in step.neighbours.items() if was == "queued"] == step.enqueued
        best |= {cell: step.distance + maze.costs[cell] for cell in step.enqueued}


@given(mazes(), orders)
def test_dfs_throws_away_a_cell_that_it_has_visited(maze, order):
    visited = set()
    for step in ml.dfs(maze, order):
        assert len(step.neighbours) == (0 if step.cell in visited | {maze.goal} else 4)
        assert {cell for cell, was in step.neighbours.items() if was == "seen"} <= visited
        visited.add(step.cell)


@given(mazes(), orders)
def test_without_costs_dijkstra_is_bfs_because_the_oldest_leaves_first(maze, order):
    ours, theirs = ml.dijkstra(maze, order), ml.bfs(maze, order)
    assert [(s.cell, s.queue) for s in ours] == [(s.cell, s.queue) for s in theirs]


@pytest.mark.parametrize("order", ORDERS)
def test_astar_prefers_the_higher_cost_so_far_and_so_walks_straight_there(order):
    trace = ml.astar(ml.Maze(np.zeros((7, 9))), order)
    assert [step.cell for step in trace] == trace.path


def test_bfs_wades_through_mud_that_dijkstra_goes_round():
    maze = ml.Maze(np.zeros((2, 3)), goal=(0, 2), costs=[[5, 9, 1], [1, 1, 1]])
    assert (ml.bfs(maze).moves, ml.bfs(maze).cost) == (2, 10)
    assert (ml.dijkstra(maze).moves, ml.dijkstra(maze).cost) == (4, 4)


def test_a_heuristic_may_return_small_numpy_numbers():
    maze = ml.Maze(np.zeros((3, 3)), costs=np.full((3, 3), 200))
    assert ml.astar(maze, heuristic=lambda cell, goal: np.uint8(manhattan(cell, goal))).cost == 800


@pytest.mark.parametrize("guess", [None, np.nan, np.inf, "3", (1, 2), ...])
def test_a_heuristic_must_return_a_number(guess):
    with pytest.raises(ValueError, match=r"must return a number.*\(0, 0\)"):
        ml.astar(ml.Maze([[0, 0]]), heuristic=lambda cell, goal: guess)


@pytest.mark.parametrize("heuristic", [0, "manhattan"])
def test_a_heuristic_must_be_a_function(heuristic):
    with pytest.raises(TypeError, match="must be a function"):
        ml.astar(ml.Maze([[0, 0]]), heuristic=heuristic)


def test_a_heuristic_in_the_place_of_the_order():
    with pytest.raises(ValueError, match="heuristic="):
        ml.astar(ml.Maze([[0, 0]]), manhattan)
