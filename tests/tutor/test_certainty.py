"""A rule is blamed where the run shows it, and not for a line that only stands near by."""

import pytest

import mazelab as ml
from tests.tutor.corpus import Program
from tests.tutor.test_marked_lines import assert_marks
from tests.tutor.test_slips import check_source, source_of

BACKWARDS = """def bfs(grid, start, goal):
    if start == goal:
        return 0
    row, col = goal
    line, seen, found = deque([(0, row, col)]), {(row, col)}, []
    while line:
        far, r, c = line.popleft()
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if a < 0 or b < 0 or a >= len(grid) or b >= len(grid[0]):
                continue
            if (a, b) in seen or grid[a][b]:
                continue
            if (a, b) == start:
                found.append(far + 1)
            line.append((far + 1, a, b))
            seen.add((a, b))
    return found[0] if found else None
"""
BUILT_FIRST = """class Map:
    def __init__(self, grid):
        self.exits = {}
        for r, row in enumerate(grid):
            for c in range(len(row)):
                self.exits[r, c] = neighbours(grid, (r, c))
def search(exits, start, goal):
    line, paths, done = deque([start]), {start: [start]}, set()
    while line:
        here = line.popleft()
        if here == goal:
            return paths[here]
        if here not in done:
            done.add(here)
            around = exits[here]
            for near in around:
                if near not in paths:
                    paths[near] = paths[here] + [near]
            line.extend(around)
def bfs(grid, start, goal):
    return search(Map(grid).exits, start, goal)
"""
SWEEPS = """def bfs(grid, start, goal):
    wave = []
    for row in grid:
        wave.append([])
        for _ in row:
            wave[-1].append(0)
    wave[start[0]][start[1]] = k = 1
    while any(k in row for row in wave):
        for r in range(len(grid)):
            for c in range(len(grid[0])):
                if wave[r][c] == k:
                    for a, b in neighbours(grid, (r, c)):
                        wave[a][b] = wave[a][b] or k + 1
        k += 1
    return wave[goal[0]][goal[1]] - 1
"""
PATHS = """def bfs(grid, start, goal):
    line, seen = [[start]], {start}
    while line:
        path = line.pop(0)
        r, c = path[-1]
        if (r, c) == goal:
            return path
        for near in neighbours(grid, (r, c)):
            if near not in seen:
                seen.add(near)
                longer = path + [near]
                line.append(longer)
"""
PASTED = (
    """def bfs(grid, start, goal):
    far = [[-1] * len(row) for row in grid]
    far[start[0]][start[1]] = 0
    line = deque([start])
    while line:
        r, c = line.popleft()
"""
    + "".join(
        f"""        if {test} and grid[{a}][{b}] == 0 and far[{a}][{b}] == -1:
            far[{a}][{b}] = far[r][c] + 1
            line.append(({a}, {b}))
"""
        for test, a, b in [
            ("r > 0", "r - 1", "c"),
            ("r + 1 < len(grid)", "r + 1", "c"),
            ("c > 0", "r", "c - 1"),
            ("c + 1 < len(grid[0])", "r", "c + 1"),
        ]
    )
    + "    return far[goal[0]][goal[1]]\n"
)
LINKED = """class Link:
    def __init__(self, cell, before):
        self.cell, self.before = cell, before
def bfs(grid, start, goal):
    line, seen = deque([(Link(start, None), start)]), {start}
    while line:
        link, here = line.popleft()
        if here == goal:
            path = []
            while link:
                path.append(link.cell)
                link = link.before
            return path[::-1]
        for near in neighbours(grid, here):
            if near not in seen:
                seen.add(near)
                line.append((Link(near, link), near))
"""


@pytest.mark.parametrize("source", [BACKWARDS, BUILT_FIRST, SWEEPS, PATHS, PASTED, LINKED])
def test_each_is_right(source):
    assert check_source(source)


@pytest.mark.parametrize(
    ("source", "old", "new", "rule", "line", "sentence"),
    [
        (BACKWARDS, "a >= len(grid)", "col >= len(grid)", "join", "col >=", "turned it away"),
        (BACKWARDS, "seen.add((a, b))", "pass", "keep-out", "line.append", "joined again"),
        (BUILT_FIRST, "len(row)", "row", "begin", "range(row)", "before its search had begun"),
        (BUILT_FIRST, "near not in paths", "not paths[near]", None, "paths[near]", "the crash"),
        (PATHS, "[[start]]", "[list(start)]", "begin", "list(start)", "`path[-1]` is a number"),
        (PATHS, "path + [near]", "path.append(near)", "join", "longer =", "left None in `longer`"),
        (PASTED, "((r, c - 1))", "((r - 1, c))", "join", "append((r - 1", "queued (-1, "),
        (LINKED, "path[::-1]", "path", "answer", "return path", "the function returned"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_the_report_marks_the_slip(source, old, new, rule, line, sentence):
    assert_marks(check_source(source, old, new), rule, line, sentence)


@pytest.mark.parametrize(("old", "new"), [("wave[r][c]", "r[r][c]"), ("goal[0]]", "goal]")])
def test_a_search_with_no_queue_is_not_told_how_its_queue_began(old, new):
    report = check_source(SWEEPS, old, new)
    assert not report and report.broken is None, report


@pytest.mark.parametrize(("way_out", "rule"), [("break", "join"), ("return None", "stop")])
def test_a_way_out_under_an_else_is_marked_and_not_its_test(way_out, rule):
    report = check_source(f"{PATHS}            else:\n                {way_out}\n")
    assert (report.rule, report.broken.text) == (rule, way_out), report


def test_a_helper_that_takes_a_second_entry_breaks_take():
    source = "def step(line):\n    line.pop(0)\n" + PATHS
    report = check_source(source, "        for near", "        step(line)\n        for near")
    assert_marks(report, "take", "line.pop(0)", "tried to take again")


def test_a_helper_that_asks_for_the_loops_variable_is_not_the_set_ups_fault():
    source = "def is_new(cell, seen):\n    return cell not in line\n" + PATHS
    report = check_source(source, "near not in seen", "is_new(near, seen)")
    assert (report.rule, report.line) == ("join", 2), report


def test_a_returned_reverse_is_named():
    assert "reverse()" in check_source(LINKED, "path[::-1]", "path.reverse()").hint


def test_where_a_path_is_asked_for_no_hint_offers_a_number():
    function = Program("table", (), (), PATHS.replace("return path", "return seen")).load()
    assert "number of moves" in ml.check(function).hint
    assert "number of moves" not in ml.check(function, "bfs-path").hint


SHUNS = """def bfs(grid, start, goal):
    if start == goal:
        return 0
    marks = [row[:] for row in grid]
    marks[goal[0]][goal[1]] = 9
    line, seen, best = deque([(start, 0)]), {start}, None
    while line:
        here, far = line.popleft()
        for r, c in neighbours(grid, here):
            if marks[r][c] == 0 and (r, c) not in seen:
                seen.add((r, c))
                line.append(((r, c), far + 1))
            best = best or (far + 1 if marks[r][c] == 9 else None)
    return best
"""


def test_a_goal_that_never_joins_by_design_is_not_blamed_for_that():
    assert check_source(SHUNS)
    assert check_source(SHUNS, "return best", "best").rule is None
    assert check_source(SHUNS, "not in seen", "in seen").rule == "join"
    assert (
        check_source(source_of("triples"), "seen = {start}", "seen = {start, goal}").rule == "join"
    )


def test_a_start_that_is_a_list_is_no_list_of_starts():
    source = """def search(grid, first, goal):
    line, far = deque([first]), {tuple(first): 0}
    while line:
        r, c = line.popleft()
        for a, b in neighbours(grid, (r, q)):
            if (a, b) not in far:
                far[a, b] = far[r, c] + 1
                line.append([a, b])
    return far.get(goal)
def bfs(grid, start, goal):
    return search(grid, list(start), goal)
"""
    assert check_source(source).rule == "join"


def test_a_crash_in_working_out_a_row_is_none_in_counting():
    source = """def bfs(grid, start, goal):
    far = [[-wall for wall in row] for row in grid]
    line, far[start[0]][start[1]] = [start], 1
    while line:
        r, c = line.pop(0)
        for move in MOVES:
            a = r + move[0]
            b = c + far[1]
            if 0 <= a < len(far) and 0 <= b < len(far[0]) and far[a][b] == 0:
                far[a][b] = far[r][c] + 1
                line.append((a, b))
    return far[goal[0]][goal[1]] - 1
"""
    assert check_source(source, "far[1]", "move[1]")
    assert check_source(source).rule in ("join", "keep-out")


def test_one_dict_that_is_queued_again_and_again_is_not_shown_as_several():
    source = """def bfs(grid, start, goal):
    line, seen = [{"at": start, "far": 0}], set()
    while line:
        entry = line.pop(0)
        if entry["at"] == goal:
            return entry["far"]
        for near in set(neighbours(grid, entry["at"])) - seen:
            seen.add(near)
            entry["at"] = near
            line.append(entry)
        entry["far"] += 1
"""
    report = check_source(source)
    assert report.rule is None and "changed while it waited" in report.hint, report


def test_a_number_that_is_never_read_is_not_mixed_with_one_that_is():
    source = """def bfs(grid, start, goal):
    line, noted = deque([(start, 1)]), {start: 0}
    while line:
        here, far = line.popleft()
        if here == goal:
            return far, len(noted)
        for near in neighbours(grid, here):
            if near not in noted:
                noted[near] = far + 1
                line.append((near, far + 1))
"""
    assert check_source(source).line == 6


@pytest.mark.parametrize("method", ["__repr__(self): return str", "__hash__(self): return hash"])
def test_a_method_that_calls_itself_breaks_no_rule(method):
    source = f"""class Spot:
    def __init__(self, at): self.at = at
    def {method}(self)
def bfs(grid, start, goal):
    line = deque([Spot(start)])
    seen = {{line[0]}}
    while line:
        spot = line.popleft()
        print(spot)
        if spot.at == goal:
            return 0
        line.extend(map(Spot, neighbours(grid, spot.at)))
"""
    report = check_source(source)
    assert report.rule is None and "nested too deeply" in report.got


def test_a_start_that_joined_a_full_queue_of_the_notebooks_is_not_said_to_be_missing():
    source = """line = deque([(0, 0)] * 30_000)
def bfs(grid, start, goal):
    line.append(start)
    while line:
        line.extend(neighbours(grid, line.popleft()))
"""
    assert "had joined" not in str(check_source(source))


def test_clearing_the_queue_at_the_goal_throws_nothing_away_wrongly():
    source = """def bfs(grid, start, goal):
    line, far = [start], {start: 0}
    while line and start != goal:
        cell = line.pop(0)
        for near in neighbours(grid, cell):
            if near == goal:
                far[near] = far[cell] + 1
                line.clear()
                break
            if near not in far:
                far[near] = far[cell] + 1
                line.append(near)
    return far.get(goal)
"""
    assert check_source(source)
    assert check_source(source, "{start: 0}", "{start: 1}").rule != "take"


def test_a_list_of_goals_that_the_queue_is_copied_from_is_not_the_queue():
    source = """def bfs(grid, start, goal):
    ends, far = [goal], {}
    for end in ends:
        far[end] = 0
    ring = list(ends)
    while not ring:
        ring = [n for cell in ring for n in neighbours(grid, cell) if n not in far]
    return far.get(start)
"""
    assert "The queue began with" not in str(check_source(source))


def test_a_search_whose_loop_has_run_is_not_said_never_to_have_begun():
    source = """def bfs(grid, start, goal):
    floor = {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}
    ends = [goal]
    for end in ends:
        floor.discard(end)
    far = {end: 0 for end in ends}
    ring = list(ends)
    while ring:
        following = []
        for r, c in ring:
            for near in (r + 1, c), (r - 1, c), (r, c + 1):
                if near in floor and near not in far:
                    far[near] = far[r, c] + 1
                    following.append(near)
        ring = following
    return far.get(start)
"""
    assert "had begun" not in str(check_source(source))


WALKS_BACK = """def way_back(parent, start, goal):
    if goal not in parent:
        return []
    path, cell = [], goal
    while cell is not None:
        path.append(cell)
        cell = parent[cell]
    return path[::-1]
def bfs(grid, start, goal):
    queue, seen, parent = deque([start]), {start}, {start: None}
    while queue and start != goal:
        cell = queue.popleft()
        for near in neighbours(grid, cell):
            if near not in seen:
                seen.add(near)
                parent[near] = cell
                if near == goal:
                    return way_back(parent, start, goal)
                queue.append(near)
    return way_back(parent, start, goal)
"""


@pytest.mark.parametrize(
    ("old", "new"), [("parent[near] = cell", "pass"), ("{start: None}", "{start: 0}")]
)
def test_the_answer_is_not_blamed_for_notes_that_a_helper_cannot_walk_back_by(old, new):
    assert ml.check(Program("walks back", (), (), WALKS_BACK).load())
    report = ml.check(Program(f"walks back {new}", (), (), WALKS_BACK.replace(old, new)).load())
    assert not report and report.rule != "answer"
