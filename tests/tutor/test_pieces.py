"""The first lessons' exercises mark a line too, and say which lines have no effect."""

import pytest

import mazelab as ml
from tests.tutor.corpus import Program
from tests.tutor.test_indentation import RINGS

RIGHT = {
    "neighbours": """def bfs(grid, cell):
    row, col = cell
    found = []
    for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0:
            found.append((r, c))
    return found
""",
    "dequeue": """def bfs(grid, queue, distance):
    cell = queue.popleft()
    for near in neighbours(grid, cell):
        if near not in distance:
            distance[near] = distance[cell] + 1
            queue.append(near)
""",
    "path": """def bfs(parent, goal):
    if goal not in parent:
        return None
    path, cell = [], goal
    while cell is not None:
        path.append(cell)
        cell = parent[cell]
    path.reverse()
    return path
""",
    "rings": RINGS,
}


def report_on(task, old="", new=""):
    assert old in RIGHT[task]
    source = RIGHT[task].replace(old, new)
    return ml.check(Program(f"piece {hash(source)}", (), (), source).load(), task)


@pytest.mark.parametrize("task", RIGHT)
def test_each_is_right_before_it_is_spoilt(task):
    report = report_on(task)
    assert report and not report.notes


@pytest.mark.parametrize(
    ("task", "old", "new", "line", "words"),
    [
        ("neighbours", "r < len(grid)", "r < len(grid[0]) - 1", 5, "This test turned it away"),
        ("neighbours", "0 <= r", "0 < r", 5, "0 < r < len(grid) → False"),
        ("neighbours", "append((r, c))", "append((row, c))", 6, "is the cell itself"),
        ("neighbours", "grid[r][c]", "grid[row][c]", 6, "does it look at this cell?"),
        ("neighbours", "(r, c))\n", "(r, c))\n            return found\n", 7, "cut a loop short"),
        ("neighbours", "(row - 1, col), ", "", None, "On no grid did the cell above come back"),
        ("dequeue", "near not in", "near in", 4, "near in distance → False"),
        ("dequeue", "if near not in distance", "if True", 6, "had been seen, but it joined"),
        ("dequeue", " + 1", "", 5, "which got 0"),
        ("dequeue", "append(near)\n", "append(near)\n            break\n", 7, "cut a loop short"),
        ("path", "cell = parent[cell]", "parent[cell]", 5, "gives `cell` a new value"),
        ("path", "cell = parent[cell]", "cell = goal", 5, "cell is not None → True"),
    ],
)
def test_the_line_that_is_marked(task, old, new, line, words):
    report = report_on(task, old, new)
    assert report.line == line and words in str(report)


@pytest.mark.parametrize(
    ("task", "old", "new", "words"),
    [
        ("neighbours", "r < len(grid)", "r < min(len(grid), len(grid[0]))", "every square grid"),
        ("neighbours", "return found", "return print(found)", "that is always None"),
        ("neighbours", " and grid[r][c] == 0", "", "is a wall"),
        ("dequeue", "    for", "    cell == goal\n    for", "This exercise has no goal"),
        ("dequeue", "distance[near] =", "distance[near] ==", "only compares"),
        ("dequeue", "near", "cell", "the earlier one is lost"),
        ("dequeue", "neighbours(grid, cell)", "neighbours", "never uses its argument `grid`"),
        ("dequeue", "popleft", "dequeue", "gives up its front with popleft"),
        ("path", "cell is not None", "goal is not None", "None is no cell"),
        ("neighbours", "row, col = cell", "row, col = cell = 0, 0", "handed in is never used"),
        (
            "neighbours",
            "    return",
            "    for at in found:\n        found.remove(at)\n    return",
            "miss an item",
        ),
        (
            "dequeue",
            "        if near",
            "        distance[near] = 1\n        if near",
            "Line 4 had just marked it",
        ),
        ("path", "return None", "return 'None'", "because of its quotes"),
        ("path", "path.reverse()", "path.sort()", "straight after its parent"),
        ("path", "path.reverse()", "", "Which end should the path begin at?"),
        ("path", "cell is not None", "cell is not None and len(path) < 2", "all the way back?"),
        ("rings", "following\n", "following\n        following.clear()\n", "empties `ring` too"),
        ("rings", "following = []", "following = []\n        seen = {start}", "makes `seen` anew"),
        ("neighbours", "append((r, c))", "append([(r, c)])", "[(0, 1)] is in it, and is no cell"),
        ("dequeue", "distance[near] =", "distance[near]:", "has a colon"),
        ("path", "is not None", "!= start", "not told the start"),
        ("path", "reverse()", "reverse", "names `reverse`, but does not call it"),
        ("path", "path.reverse()", "reversed(path)", "does not keep what reversed() gives"),
        ("path", "path.reverse()\n    return path", "return reversed(path)", "only once"),
        (
            "rings",
            "following = []\n        for cell in ring:",
            "for cell in ring:\n            following = []",
            "line 5 makes empty in each pass",
        ),
    ],
)
def test_what_is_said(task, old, new, words):
    assert words in str(report_on(task, old, new))


def test_a_pass_that_stops_at_the_goal_of_the_lesson_fails():
    assert not report_on("dequeue", "if near not", "if cell != (5, 4) and near not")


def test_a_count_of_the_cells_of_a_flood_is_marked_in_the_caller():
    source = """def flood(grid, start):
    queue, seen = deque([start]), {start}
    while queue:
        for near in neighbours(grid, queue.popleft()):
            if near not in seen:
                seen.add(near)
                queue.append(near)
    return seen
def bfs(grid):
    return len(flood(grid, (0, 0)))
"""
    assert ml.check(Program("cells of a flood", (), (), source).load(), "islands").line != 8


def test_a_test_that_shuts_out_a_whole_list_of_neighbours_is_marked():
    lines = RIGHT["rings"].splitlines()
    lines[7:11] = [
        " " * 12 + "if cell not in seen:",
        " " * 16 + "following += neighbours(grid, cell)",
    ]
    report = ml.check(Program("marks on leaving", (), (), "\n".join(lines)).load(), "rings")
    assert (report.rule, report.line) == ("join", 8) and "seen → False" in report.tested


def test_a_recursive_call_whose_result_is_dropped_gets_a_note():
    def route(grid, start, goal):
        def visit(cell, chalked):
            if cell == goal:
                return [cell]
            if cell not in chalked:
                visit(goal, {cell})

        return visit(start, set())

    assert "does not keep what that call returns" in ml.check(route, "dfs").notes[0]
