"""In a search of a few steps, or one with a slip, other things can pass for cells or a queue."""

import pytest

import mazelab as ml
from mazelab.tutor.check.cases import drawn
from tests.tutor.watched import Program

BESIDE = """def beside(grid, cell):
    found = []
    for down, across in SIDES:
        r, c = cell[0] + down, cell[1] + across
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and not grid[r][c]:
            found.append((r, c))
    return found
"""
SPREADS = """def spread(grid, starts):
    line, far = deque(starts), dict.fromkeys(starts, 0)
    while line:
        cell = line.popleft()
        for near in beside(grid, cell):
            if near not in far:
                far[near] = far[cell] + 1
                line.append(near)
    return far
"""
COUNTS = """def regions(grid):
    seen, count = set(), 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if not grid[row][col] and (row, col) not in seen:
                line = deque([(row, col)])
                seen.add((row, col))
                while line:
                    cell = line.popleft()
                    count += 1
                    for near in beside(grid, cell):
                        if near not in seen:
                            seen.add(near)
                            line.append(near)
    return count
"""
RECURS = """def solve(grid, start, goal):
    return walk(grid, start, goal, [])
def walk(grid, cell, goal, chalked):
    if cell == goal:
        return [cell]
    chalked.append(cell)
    ways = [near for near in beside(grid, cell) if near not in chalked]
    while ways:
        near = ways.pop(0)
        if rest := walk(grid, near, goal, chalked):
            return [cell, *rest]
"""
WALKS = """def solve(grid, start, goal):
    behind, chalked, cell = [], {start}, start
    while cell != goal:
        ways = [near for near in beside(grid, cell) if near not in chalked]
        if ways:
            behind.append(cell)
            cell = ways[0]
            chalked.add(cell)
        elif behind:
            cell = behind.pop()
        else:
            return None
    return behind + [goal]
"""
NEVER_BACK = """def solve(grid, start, goal):
    way = [start]
    while way:
        here = way[-1]
        for near in beside(grid, here):
            way.append(near)
"""
RINGS = """def solve(grid, start, goal):
    ring, seen = [start], set()
    while ring:
        following = []
        for cell in ring:
            if cell not in seen:
                seen.add(cell)
                following.append(beside(grid, cell))
        ring = following
"""
SIFTED = """def solve(grid, costs):
    heap, seen = [(0, (0, 0))], {(0, 0)}
    while heap:
        cost, cell = heap.pop(0)
        if cell == (0, 2):
            return cost
        for r, c in beside(grid, cell):
            if (r, c) not in seen:
                seen.add((r, c))
                heappush(heap, (cost + costs[r][c], (r, c)))
"""


def function(source):
    name = source[4 : source.index("(")]
    return Program(f"short {hash(source)}", "", "", f"{BESIDE}{source}call = {name}\n").call()


def test_cells_stay_cells_though_a_slip_marks_their_halves():
    trace = ml.watch(function(COUNTS.replace("add(near)", "update(near)")), [[0, 0], [0, 0]])
    assert trace[0].enqueued == [(1, 0), (0, 1)]
    halved = function(SPREADS.replace("dict.fromkeys(starts, 0)", "dict(starts)"))
    trace = ml.watch(halved, [[0, 0]], [(0, 0), (0, 1)])
    assert trace[0].cell == (0, 0) and trace[0].queue == [(0, 1)] and not any(trace.program.held)


def test_a_list_of_one_start_that_joins_whole_is_not_drawn_as_that_start():
    wrapped = function(SPREADS.replace("deque(starts)", "deque([starts])"))
    assert ml.watch(wrapped, [[0, 0]], [(0, 0)])[0].cell == ((0, 0),)


def test_a_start_that_a_slip_turned_round_is_not_turned_back():
    turned = function(COUNTS.replace("deque([(row, col)])", "deque([(col, row)])"))
    assert [step.cell for step in ml.watch(turned, [[0, 1, 0]])] == [(0, 0), (2, 0)]


def test_a_count_of_dequeues_is_no_distance_even_in_a_corridor():
    assert ml.watch(function(COUNTS), [[0], [0], [0]]).program.held == [False] * 3


@pytest.mark.parametrize("art", ["SG", "G.S"])
@pytest.mark.parametrize("as_a_maze", [True, False])
def test_a_short_recursion_is_told_by_its_calls_and_not_by_its_lists(art, as_a_maze):
    maze = drawn(art)
    arguments = [maze] if as_a_maze else [maze.grid, maze.start, maze.goal]
    trace = ml.watch(function(RECURS), *arguments)
    assert (trace.kind, trace[0].cell) == ("calls", maze.start)


@pytest.mark.parametrize("art", ["G.S", "..S..G"])
def test_the_cells_behind_a_walker_are_not_shown_as_waiting(art):
    trace = ml.watch(function(WALKS), drawn(art))
    assert not len(trace) and "`behind` holds the way back" in trace.missing


def test_a_walker_that_finds_long_routes_is_blamed_for_no_rule():
    report = ml.check(function(WALKS))
    assert not report and report.rule is None


def test_a_list_that_is_read_at_its_top_is_a_stack_though_one_entry_waits():
    assert ml.watch(function(NEVER_BACK), drawn("S#G")).kind == "stack"


def test_a_list_of_neighbours_that_joins_whole_is_not_taken_for_the_start():
    trace = ml.watch(function(RINGS), drawn("SG"))
    assert "`ring` was given (0, 0), and then [(0, 1)]" in trace.missing


def test_a_heap_that_is_popped_as_a_list_is_no_stack():
    assert ml.watch(function(SIFTED), [[0] * 3] * 2, [[1, 9, 1], [1, 1, 1]]).kind == "bag"


def test_a_list_that_joins_a_tree_is_written_as_a_list():
    def whole(links, first):
        stack, seen = [first], set()
        while stack:
            seen.add(node := stack.pop())
            stack.append(links[node])

    assert repr(ml.watch(whole, {"a": ["b", "c"]}, "a")[0].enqueued) == "[['b', 'c']]"


def test_a_look_is_not_called_a_dequeue():
    trace = ml.watch(function(SPREADS.replace("line.popleft()", "line[0]")), [[0, 0]], [(0, 0)])
    assert "looked at (0, 0)" in repr(trace[0]) and "dequeue" not in repr(trace)
