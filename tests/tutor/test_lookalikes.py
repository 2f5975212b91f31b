"""Where the cause of a slip is easily mistaken, the rule blamed is still the one that it broke."""

import pytest

import mazelab as ml
from tests.tutor.corpus import Program
from tests.tutor.test_slips import check_source

# It queues every place, and drops walls and outsiders as they leave, below the test for the goal.
DROPS_LATE = """def bfs(grid, start, goal):
    floor = {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}
    line = deque([(start, [])])
    while line:
        here, way = line.popleft()
        if here == goal:
            return len(way)
        if here not in floor:
            continue
        floor.remove(here)
        moves = (1, 0), (-1, 0), (0, 1), (0, -1)
        line.extend(((here[0] + down, here[1] + across), way + [here]) for down, across in moves)
"""
# Once the goal has joined, it only empties the queue as far as that.
DRAINS = """def bfs(grid, start, goal):
    line, seen = deque([(*start, 0)]), {start}
    while line:
        entry = line.popleft()
        if goal in seen:
            if entry[0] == goal[0] and entry[1] == goal[1]:
                return entry[2]
            continue
        for near in neighbours(grid, entry[:2]):
            if near not in seen:
                seen.add(near)
                line.append((*near, entry[2] + 1))
"""
ON_A_GRAPH = """def exits_of(grid):
    exits = {(r, c): [] for r in range(len(grid)) for c in range(len(grid[0]))}
    for cell in exits:
        for near in neighbours(grid, cell):
            exits[cell].append(("a move", near))
    return exits
def bfs(grid, start, goal):
    line, done = deque([("", start)]), set()
    exits = exits_of(grid)
    while line:
        moves, here = line.popleft()
        if here == goal:
            return len(moves)
        if here in done:
            continue
        done.add(here)
        for _, near in exits[here]:
            line.append((moves + "m", near))
    return None
"""
IN_THE_PLANE = """def bfs(grid, start, goal):
    last = complex(goal[0], goal[1])
    line, done = [(complex(start[0], start[1]), 0)], set()
    while line:
        z, far = line.pop(0)
        if z == last:
            return far
        if z in done:
            continue
        done.add(z)
        for r, c in neighbours(grid, (int(z.real), int(z.imag))):
            line.append((complex(r, c), far + 1))
"""
ON_SIGHT = """def bfs(grid, start, goal):
    if start == goal:
        return 0
    line, done = [(start[0], start[1], 1)], set()
    while line:
        r, c, far = line.pop(0)
        if (r, c) in done:
            continue
        for near in neighbours(grid, (r, c)):
            if near in done:
                continue
            if near == goal:
                return far
            line.append((near[0], near[1], far + 1))
        done.add((r, c))
"""
BY_LEVELS = """def bfs(grid, start, goal):
    level, far, count = [start], {start: 0}, 1
    while level and goal not in far:
        following = []
        for cell in level:
            for move in MOVES:
                near = (cell[0] + move[0], cell[1] + move[1])
                if near in neighbours(grid, cell) and near not in far:
                    following.append(near)
                    far[near] = count
        level = following
        count += 1
    return far.get(goal)
"""
# The start has its turn above the loop.
FROM_THE_FIRST_RING = """def onward(grid, cell, far, seen):
    found = []
    for down, across in MOVES:
        r, c = cell[0] + down, cell[1] + across
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and not grid[r][c] and (r, c) not in seen:
            seen.add((r, c))
            found.append(((r, c), far + 1))
    return found
def bfs(grid, start, goal):
    if start == goal:
        return 0
    seen, line = {start}, []
    line.extend(onward(grid, start, 0, seen))
    while line:
        cell, far = line.pop(0)
        if cell == goal:
            return far
        line.extend(onward(grid, cell, far, seen))
"""
IN_A_HELPER = """def search(grid, first, last):
    came = {first: None}
    line = deque([first])
    while line and last not in came:
        cell = line.popleft()
        for near in neighbours(grid, cell):
            if near not in came:
                came[near] = cell
                line.append(near)
    return came
def bfs(grid, start, goal):
    came = search(grid, start, goal)
    way = [goal] if goal in came else []
    while way and way[-1] != start:
        way.append(came[way[-1]])
    return way[::-1]
"""


@pytest.mark.parametrize(
    ("source", "old", "new", "rule", "line"),
    [
        (DROPS_LATE, "here == goal", "here >= goal", "stop", 6),
        (DRAINS, "entry[0] == goal[0] and ", "", "stop", 6),
        (ON_A_GRAPH, "    return None", "        return None", "stop", 19),
        (IN_THE_PLANE, "return far", "pass", "answer", 7),
        (ON_SIGHT, "(start[0], start[1], 1)", "(goal[0], goal[1], 1)", "begin", 4),
        (ON_SIGHT.replace("r, c", "x, y"), "(start[0], start", "(goal[0], start", "begin", 4),
        (BY_LEVELS, "move[1])", "far[1])", "join", 7),
        (FROM_THE_FIRST_RING, "return far", "pass", "answer", 17),
        (IN_A_HELPER, "return way[::-1]", "way[::-1]", "answer", 16),
    ],
    ids=lambda value: value if len(str(value)) < 40 else "",
)
def test_the_rule_and_the_line(source, old, new, rule, line):
    assert check_source(source)
    report = check_source(source, old, new)
    assert (report.rule, report.line) == (rule, line)


@pytest.mark.parametrize("lost", [" and not grid[r][c]", "0 <= "])
def test_a_slip_in_the_start_s_own_turn_is_no_wrong_beginning(lost):
    report = check_source(FROM_THE_FIRST_RING, lost, "")
    assert not report
    assert report.rule in (None, "keep-out")


def test_a_wide_next_level_is_not_taken_for_an_endless_path():
    source = """def bfs(children, root):
    level = [root]
    while level:
        following = []
        for at in range(len(level)):
            node = level[at]
            for child in children.get(node, []):
                following.append(child)
        level = following
"""
    children = {"root": [f"leaf {n}" for n in range(900)]}
    assert len(ml.watch(Program("star", (), (), source).load(), children, "root")) == 901
