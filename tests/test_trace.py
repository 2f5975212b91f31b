import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazelab as ml
from mazelab.core.table import FATES, NEVER, Log
from tests.support import MOVES, ORDERS, mazes

SMALL = ml.Maze([[0, 0, 0], [0, 1, 0]])
searches = st.sampled_from([ml.bfs, ml.dfs, ml.dijkstra, ml.astar])


def test_a_trace_is_a_sequence_of_steps():
    trace = ml.bfs(SMALL)
    cells = [(0, 0), (1, 0), (0, 1), (0, 2), (1, 2)]
    assert [step.cell for step in trace] == cells
    assert [step.cell for step in reversed(trace)] == cells[::-1]
    assert [step.cell for step in trace[1::2]] == cells[1::2]
    assert [step.distance for step in trace] == [0, 1, 1, 2, 3]
    assert trace[-1] == trace[4] == trace[np.int8(4)]


@pytest.mark.parametrize("k", [5, -6])
def test_a_step_past_the_end(k):
    with pytest.raises(IndexError, match=f"No dequeue {k}: there are 5"):
        ml.bfs(SMALL)[k]


def test_a_step_number_must_be_whole():
    with pytest.raises(TypeError):
        ml.bfs(SMALL)[1.0]


@pytest.mark.parametrize("side", [3, 30])
def test_results_are_plain_ints(side):
    trace = ml.bfs(ml.generate(side, side, "open"))
    step = trace[1]
    cells = [step.cell, *step.queue, *step.enqueued, *step.neighbours, *trace.path]
    numbers = [trace.moves, trace.cost, trace.largest_queue, step.distance]
    assert {type(cell) for cell in cells} == {tuple}
    assert {type(number) for group in [*cells, numbers] for number in group} == {int}


def test_results_cannot_be_spoilt():
    trace = ml.bfs(SMALL)
    trace.path.clear()
    assert len(trace.path) == 4
    with pytest.raises(ValueError, match="read-only"):
        trace.distances[0, 0] = 5


def test_reprs():
    assert repr(ml.bfs(SMALL)) == "<Trace of BFS: 5 dequeues, 3 moves>"
    assert repr(ml.bfs(SMALL)[0]) == "<Step 0: took (0, 0), queued [(1, 0), (0, 1)]>"
    assert repr(ml.dfs(ml.Maze([[0, 1, 0]]))) == "<Trace of DFS: 1 dequeue, no route>"
    assert repr(ml.bfs(ml.Maze([[0, 0]], costs=[[5, 7]]))).endswith("1 move, cost 7>")


def test_the_steps_table_widens_for_big_numbers():
    assert ml.bfs(ml.generate(1, 1002, "open")).steps_table().endswith("999 1000 1001 \n")


@given(mazes(), st.sampled_from(ORDERS), st.booleans())
def test_verdicts_against_a_set_of_seen_cells(maze, order, enqueue_walls):
    seen = {maze.start}
    for step in ml.bfs(maze, order, enqueue_walls):
        expected = {}
        if step.cell != maze.goal and not maze.walls[step.cell]:
            for down, across in map(MOVES.get, order):
                cell = step.cell[0] + down, step.cell[1] + across
                if not maze.inside(cell):
                    expected[cell] = "outside"
                elif cell not in seen and (enqueue_walls or not maze.walls[cell]):
                    expected[cell] = "queued"
                    seen.add(cell)
                else:
                    expected[cell] = "seen" if cell in seen else "wall"
        assert list(step.neighbours.items()) == list(expected.items())


@given(mazes(costs=True), searches)
def test_largest_queue_and_cost_match_the_steps(maze, function):
    trace = function(maze)
    assert trace.largest_queue == max(1, *(len(step.queue) for step in trace))
    if trace.path is not None:
        assert trace.moves == len(trace.path) - 1
        assert trace.cost == sum(maze.costs[cell] for cell in trace.path[1:])


@given(mazes(side=6), st.booleans())
def test_distances_appear_as_floor_is_queued(maze, enqueue_walls):
    trace, expected = ml.bfs(maze, enqueue_walls=enqueue_walls), np.full(maze.shape, -1)
    expected[maze.start] = 0
    assert np.array_equal(trace.distances_after(-1), expected)
    for step in trace:
        for cell in step.enqueued:
            expected[cell] = -1 if maze.walls[cell] else step.distance + 1
        assert np.array_equal(trace.distances_after(step.index), expected)


def test_a_wall_that_has_joined_is_seen_already():
    step = ml.bfs(ml.example("article"), enqueue_walls=True)[4]
    assert (step.cell, step.neighbours[0, 1], step.neighbours[2, 1]) == ((1, 1), "seen", "seen")


@given(mazes(costs=True), searches)
def test_a_step_says_what_became_of_its_cell(maze, function):
    had_turn = set()
    for step in function(maze):
        expected = "repeat" if step.cell in had_turn else "expanded"
        assert step.fate == ("goal" if step.cell == maze.goal else expected)
        assert len(step.neighbours) == (4 if step.fate == "expanded" else 0)
        had_turn.add(step.cell)


def test_a_log_becomes_a_table():
    log = Log()
    log.join("a", 0)
    log.take("a")
    log.join("b", 1)
    log.join("c", 2**31)
    log.take("c")
    log.end_step("goal")
    table = log.table(grid=False, left=[1])
    assert table.cell == ["a", "b", "c"]
    assert table.parent.tolist() == table.pushed.tolist() == [-1, 0, 0]
    assert table.distance.tolist() == [0, 1, 2**31]
    assert (table.taken.tolist(), table.popped.tolist()) == ([0, 2], [0, NEVER, 1])
    assert table.rank.tolist() == [0, 2, 1]
    assert [FATES[code] for code in table.fate] == ["expanded", "goal"]
