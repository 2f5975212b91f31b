"""An adapter works as it is shown, and a task knows the habits of other courses too."""

import pytest

import mazelab as ml
from tests.tutor.corpus import PROGRAMS, Program, changed

SEARCH = PROGRAMS["triples"].source.replace("def bfs", "def search")
CLASSES = """class Solver:
    def solve(self, grid, start, goal):
        return self.inner(grid, start, goal)
    def inner(self, *given):
        return search(*given)
class Board:
    def __init__(self, cells):
        self.cells = cells
    def route(self, a, b):
        return search(self.cells, a, b)
"""
ISLANDS = """def bfs(grid):
    cells = {(r, c) for r, row in enumerate(grid) for c, at in enumerate(row) if at == FLOOR}
    count = 0
    while cells:
        line, count = [cells.pop()], count + 1
        for r, c in line:
            near = cells & {(r + down, c + across) for down, across in MOVES}
            cells -= near
            line += near
    return count
"""
LADDER = """def bfs(start, goal, words):
    line, far = deque([start]), {start: 0}
    while line:
        word = line.popleft()
        for other in words:
            if other not in far and sum(a != b for a, b in zip(word, other)) == 1:
                far[other] = far[word] + 1
                line.append(other)
    return far.get(goal)
"""


def loaded(source):
    return Program(f"signature {hash(source)}", (), (), source).load()


def adapted(source):
    """The adapter's last line, and the report on the adapter as it would be pasted."""
    lines = ml.check(loaded(source)).adapter
    return lines.splitlines()[-1].strip(), ml.check(loaded(f"{source}\n{lines}\nbfs = adapted\n"))


@pytest.mark.parametrize(
    ("given", "call"),
    [
        ("Solver", "Solver().solve(grid, start, goal)"),
        ("Solver.solve", "Solver().solve(grid, start, goal)"),
        ("Board([[0]]).route", "Board(grid).route(start, goal)"),
        ("Board", "Board(grid).route(start, goal)"),
    ],
)
def test_the_adapter_for_a_class_makes_an_object_and_passes(given, call):
    line, report = adapted(f"{SEARCH}{CLASSES}bfs = {given}\n")
    assert line == f"return {call}" and report


def test_the_adapter_fills_a_start_that_has_a_default():
    corner = "len(grid) - 1, len(grid[0]) - 1"
    own = f"def far(grid, start=(0, 0)):\n    return search(grid, start, ({corner}))\nbfs = far\n"
    line, report = adapted(SEARCH + own)
    assert line == "return far(grid, start)" and report.mistakes == ("fixed-corners",)


def test_the_adapter_leaves_the_fewest_habits():
    own = "def xy(x1, y1, x2, y2, m):\n    return search(m, (y1, x1), (y2, x2))\nbfs = xy\n"
    _, report = adapted(SEARCH.replace("== 0", "== 1") + own)
    assert report.mistakes == ("walls-inverted",)


def test_no_adapter_is_shown_for_a_function_with_no_place_for_the_grid():
    own = "grid = [[0, 0]]\ndef bfs(start, goal):\n    return search(grid, start, goal)\n"
    report = ml.check(loaded(SEARCH + own))
    assert not report.adapter and "no parameter for the grid" in report.hint
    assert "`grid`, which was made outside it" in report.notes[0]


def test_an_empty_path_is_not_called_more_than_the_answer():
    both = changed("triples", "== 0", "== 1", "return d", "return d, 9", "return -1", "return []")
    report = ml.check(both.load())
    assert report.mistakes == ("walls-inverted", "extra-results")
    assert report.got == "[]" and "says that there is no route" in report.headline


def test_a_stack_is_not_blamed_for_an_answer_that_is_for_another_cell():
    corners = "start, goal = (0, 0), (rows - 1, cols - 1)\n    q = "
    report = ml.check(changed("triples", "popleft", "pop", "q = ", corners).load())
    assert (report.rule, report.mistakes) == ("begin", ())


@pytest.mark.parametrize(
    ("floor", "words"), [("1", "takes 1 for floor"), ("'1'", '"1" for floor'), ("'.'", '"." for')]
)
def test_a_task_names_another_way_to_write_the_floor(floor, words):
    assert ml.check(loaded(ISLANDS.replace("FLOOR", "0")), "islands")
    assert words in ml.check(loaded(ISLANDS.replace("FLOOR", floor)), "islands").hint


def test_a_task_names_another_order_only_if_that_makes_it_right():
    report = ml.check(loaded(LADDER), "ladder")
    assert "another order" in report.hint and report.rule is None
    assert "another order" not in ml.check(loaded(LADDER.replace("+ 1", "+ 2")), "ladder").hint


def test_the_adapter_for_a_static_method_names_its_class():
    own = "class Kit:\n    @staticmethod\n    def far(m, a, b, h, w): return search(m, a, b)\n"
    line, report = adapted(f"{SEARCH}{own}bfs = Kit.far\n")
    assert line.startswith("return Kit.far(grid, start, goal, ") and report


def test_two_sizes_are_not_taken_for_the_two_ends():
    own = "def far(maze, h, w):\n    return search(maze, (0, 0), (h - 1, w - 1))\nbfs = far\n"
    line, report = adapted(SEARCH.replace("== 0", "== '.'") + own)
    assert line == "return far(grid, len(grid), len(grid[0]))"
    assert report.mistakes == ("walls-as-characters", "fixed-corners")


def test_the_names_of_its_parameters_show_their_order_though_it_has_a_slip_too():
    turned = changed("triples", "(grid, start, goal)", "(start, goal, grid)", "== 0", "== 7")
    assert ml.check(turned.load()).mistakes == ("argument-order",)


@pytest.mark.parametrize(
    ("changes", "mistakes"),
    [
        (
            ("rows, cols =", "grid = grid.split()\n    rows, cols =", "== 0", "== '.'"),
            ("grid-as-text",),
        ),
        (("(r, c) == goal", "grid[r][c] == 'E'", "== 0", "!= '#'"), ("ends-in-grid",)),
        (("grid[nr][nc] == 0", "grid[nr, nc] == '.'"), ("grid-as-array",)),
    ],
)
def test_characters_are_named_in_any_shape_of_grid(changes, mistakes):
    report = ml.check(changed("triples", *changes).load())
    assert report.mistakes == ("walls-as-characters", *mistakes)


def test_a_table_by_x_and_y_is_not_said_to_answer_for_a_corner():
    turned = ("[nr][nc]", "[nc][nr]", "len(grid), len(grid[0])", "len(grid[0]), len(grid)")
    table = ("seen = {start}", "seen = {start: 0}", "seen.add((nr, nc))", "seen[nr, nc] = d + 1")
    ends = ("(r, c) == goal", "False", "return -1", "return seen")
    report = ml.check(changed("triples", *turned, *table, *ends).load())
    assert report.mistakes == ("xy-swapped", "distance-table")


def test_a_first_entry_that_is_the_start_is_not_said_to_differ_from_it():
    source = """def bfs(grid, start, goal):
    seen, line = set(), [start]
    while line:
        path = [line.pop(0)] if line[0] == start else line.pop(0)
        if (cell := path[-1]) == goal:
            return path
        seen.add(cell)
        for r, c in ((cell[0] + down, cell[1] + across) for down, across in MOVES):
            if grid[r][c] != 1 and (r, c) not in seen:
                line.append([*path, (r, c)])
"""
    assert ml.check(loaded(source)).rule != "begin"


def test_a_letter_for_the_goal_is_not_taken_for_the_floor():
    scan = "next((r, c) for r in range(rows) for c in range(cols) if grid[r][c] == '{}')"
    ends = f"start, goal = {scan.format('S')}, {scan.format('K')}\n    q = "
    report = ml.check(changed("triples", "q = ", ends, "== 0", "!= '-'").load())
    assert report.mistakes == ("walls-as-characters", "ends-in-grid")


def test_an_adapter_goes_by_the_names_though_no_call_runs():
    own = "def far(maze, start_x, start_y, end_x, end_y):\n    ''.join(maze[0])\nbfs = far\n"
    assert "len(" not in ml.check(loaded(own)).adapter


def test_an_adapter_is_tried_with_the_variables_that_the_search_takes_from_the_notebook():
    sized = SEARCH.replace("len(grid), len(grid[0])", "N, M")
    own = (
        "N, M = 15, 15\ndef far(m, a, b, c, d):\n    return search(m, (a, b), (c, d))\nbfs = far\n"
    )
    line, report = adapted(sized + own)
    assert line == "return far(grid, start[0], start[1], goal[0], goal[1])"
    assert report.mistakes == ("notebook-variables",)


def test_two_tables_are_not_said_to_hold_the_answer():
    report = ml.check(changed("lesson", "return distance[cell]", "return distance, {}").load())
    assert report.mistakes == ("extra-results", "distance-table")
    assert "more than the answer" not in str(report)
