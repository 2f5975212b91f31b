import hashlib

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazelab as ml
from mazelab.generator import KINDS, _fractions
from tests.support import as_graph, shortest

SIZES = [(rows, cols) for rows in range(1, 9) for cols in range(1, 9)] + [
    (20, 31),
    (2, 40),
    (33, 4),
]


def drawn(maze):
    return ["".join(".#"[wall] for wall in row) for row in maze.grid]


def undirected(maze):
    return nx.Graph(as_graph(maze))


@pytest.mark.parametrize("kind", KINDS)
def test_every_size_is_solvable_from_corner_to_corner(kind):
    for seed, (rows, cols) in enumerate(SIZES):
        maze = ml.generate(rows, cols, kind, seed)
        assert (maze.shape, maze.start, maze.goal) == ((rows, cols), (0, 0), (rows - 1, cols - 1))
        assert shortest(maze) is not None


@pytest.mark.parametrize("kind", KINDS)
def test_unsolvable_is_the_same_maze_with_more_walls(kind):
    for seed, (rows, cols) in enumerate(SIZES):
        if rows * cols > 2:
            maze = ml.generate(rows, cols, kind, seed, solvable=False)
            assert shortest(maze) is None
            assert (maze.walls >= ml.generate(rows, cols, kind, seed).walls).all()


def test_one_wall_is_enough_to_block_corridors():
    blocked, whole = ml.generate(30, 31, solvable=False), ml.generate(30, 31)
    assert blocked.walls.sum() == whole.walls.sum() + 1


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (2, 1)])
def test_unsolvable_needs_room_for_a_wall(shape):
    with pytest.raises(ml.MazeError, match="always has a route"):
        ml.generate(*shape, solvable=False)


@given(st.integers(1, 16), st.integers(1, 16), st.integers(0, 2**70))
def test_corridors_have_one_route_between_any_two_cells(rows, cols, seed):
    assert nx.is_tree(undirected(ml.generate(rows, cols, "corridors", seed)))


def test_corridors_are_long_and_winding():
    moves = [ml.bfs(ml.generate(61, 61, seed=seed)).moves for seed in range(10)]
    assert np.mean(moves) > 4 * 120


@given(st.integers(3, 16), st.integers(3, 16), st.integers(0, 999))
def test_loops_have_a_loop_and_no_sealed_cell(rows, cols, seed):
    graph = undirected(ml.generate(rows, cols, "loops", seed))
    assert nx.is_connected(graph)
    assert nx.cycle_basis(graph)


@pytest.mark.parametrize("kind", ["corridors", "loops", "rooms"])
def test_no_wall_is_two_cells_thick(kind):
    for seed, size in enumerate(SIZES):
        walls = ml.generate(*size, kind, seed).walls
        assert not (walls[1:, 1:] & walls[1:, :-1] & walls[:-1, 1:] & walls[:-1, :-1]).any()


@given(st.integers(6, 25), st.integers(2, 25), st.integers(0, 999))
def test_rooms_are_divided_and_all_joined(rows, cols, seed):
    maze = ml.generate(rows, cols, "rooms", seed)
    assert 0 < maze.walls.mean() < 0.3
    assert nx.is_connected(undirected(maze))


def test_open_has_no_walls():
    assert not ml.generate(7, 8, "open").walls.any()


@pytest.mark.parametrize("density", [0, 0.1, 0.25, 0.5])
def test_scatter_has_the_density_asked_for(density):
    walls = ml.generate(150, 150, "scatter", density=density).walls
    assert walls.mean() == pytest.approx(density, abs=0.01)


@given(st.integers(1, 12), st.integers(1, 12), st.integers(0, 999), st.floats(0.3, 1))
def test_scatter_removes_the_fewest_walls(rows, cols, seed, density):
    before = _fractions(np.random.PCG64(seed), rows * cols).reshape(rows, cols) < density
    before[0, 0] = before[-1, -1] = False
    maze = ml.generate(rows, cols, "scatter", seed, density=density)
    grid = nx.grid_2d_graph(rows, cols).to_directed()
    fewest = nx.dijkstra_path_length(grid, maze.start, maze.goal, lambda _, to, __: int(before[to]))
    assert shortest(maze) is not None
    assert before.sum() - maze.walls.sum() == fewest


@pytest.mark.parametrize("density", [0.6, 0.9, 1])
def test_the_way_through_dense_scatter_is_not_a_straight_line(density):
    path = np.array(ml.bfs(ml.generate(50, 50, "scatter", density=density)).path)
    turns = np.diff(path, n=2, axis=0).any(axis=1)
    assert turns.sum() > 20


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_each_seed_gives_its_own_maze(kind):
    assert len({ml.generate(24, 25, kind, seed) for seed in range(10)}) == 10


# Learners keep seeds in their notebooks, so these mazes must never change.
def test_a_small_maze_is_pinned():
    assert drawn(ml.generate(6, 9, seed=1)) == [
        "...#.....",
        "##.###.#.",
        "...#...#.",
        ".###.###.",
        ".....#...",
        "##.#.###.",
    ]


@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ({"kind": "corridors"}, "bef0f5572c59"),
        ({"kind": "loops"}, "b29ecd366d76"),
        ({"kind": "scatter"}, "bdc19e125a9d"),
        ({"kind": "rooms"}, "66ffc292c14b"),
        ({"kind": "scatter", "density": 0.6}, "27208cfb0eee"),
        ({"kind": "loops", "solvable": False}, "21c9e37c6207"),
    ],
)
def test_larger_mazes_are_pinned(options, digest):
    walls = ml.generate(40, 51, seed=2024, **options).walls
    assert hashlib.sha256(walls.tobytes()).hexdigest()[:12] == digest


def test_numpy_numbers_will_do():
    maze = ml.generate(np.int64(5), np.uint8(200), "scatter", np.int32(3), density=np.float32(0.5))
    assert maze == ml.generate(5, 200, "scatter", 3, density=0.5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": 0}, "rows=0 must be a whole number, 1 or more"),
        ({"cols": -3}, "cols=-3"),
        ({"rows": 2.5}, "rows=2.5"),
        ({"rows": "9"}, "rows='9'"),
        ({"rows": True}, "rows=True"),
        ({"seed": -1}, "seed=-1 must be a whole number, 0 or more"),
        ({"seed": None}, "seed=None"),
        ({"kind": "caves"}, "no kind 'caves'. Choose from 'corridors'"),
        ({"kind": 7}, "no kind 7"),
        ({"density": 25}, "density=25 must be a number from 0 to 1"),
        ({"density": 10**400}, "from 0 to 1"),
        ({"density": float("nan")}, "density=nan"),
        ({"density": "0.3"}, "density='0.3'"),
        ({"rows": 5001, "cols": 5000}, "past the limit"),
        ({"rows": np.int64(2**40), "cols": np.int64(2**40)}, "past the limit"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(ml.MazeError, match=message):
        ml.generate(**{"rows": 9, "cols": 9} | options)
