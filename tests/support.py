"""Random mazes, and networkx as an independent judge of them."""

from itertools import permutations
from pathlib import Path

import networkx as nx
import numpy as np
from hypothesis import strategies as st

import mazelab as ml

ROOT = Path(__file__).parent.parent
MOVES = {"U": (-1, 0), "L": (0, -1), "D": (1, 0), "R": (0, 1)}
ORDERS = ["".join(order) for order in permutations("ULDR")]


def random_maze(seed, rows, cols, density=0.3, costs=False):
    rng = np.random.default_rng(seed)
    walls = rng.random((rows, cols)) < density
    start, goal = (tuple(rng.integers((rows, cols)).tolist()) for _ in range(2))
    walls[start] = walls[goal] = False
    return ml.Maze(walls, start, goal, costs=rng.integers(1, 10, (rows, cols)) if costs else None)


def mazes(side=9, costs=False):
    sides, densities = st.integers(1, side), st.sampled_from([0, 0.15, 0.3, 0.45])
    return st.builds(random_maze, st.integers(0, 2**32), sides, sides, densities, st.just(costs))


def manhattan(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def as_graph(maze):
    """A directed graph whose edges weigh what their far cell costs."""
    graph = nx.grid_2d_graph(*maze.shape).to_directed()
    graph.remove_nodes_from(map(tuple, np.argwhere(maze.walls).tolist()))
    for _, cell, edge in graph.edges(data=True):
        edge["weight"] = int(maze.costs[cell])
    return graph


def shortest(maze, weight=None):
    try:
        return nx.shortest_path_length(as_graph(maze), maze.start, maze.goal, weight=weight)
    except nx.NetworkXNoPath:
        return None
