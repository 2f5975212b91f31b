"""What beginners write when they have misunderstood Python or the search, and is no mere typo."""

import pytest

import mazelab as ml
from tests.tutor.test_marked_lines import assert_marks
from tests.tutor.test_slips import check_source
from tests.tutor.test_tasks import in_a_cell

SEARCH = """def bfs(grid, start, goal):
    queue = [(start, 0)]
    seen = {start}
    while queue:
        (r, c), far = queue.pop(0)
        if (r, c) == goal:
            return far
        for near in neighbours(grid, (r, c)):
            if near in seen:
                continue
            seen.add(near)
            queue.append((near, far + 1))
"""
JOIN = "queue.append((near, far + 1))"


@pytest.mark.parametrize(
    ("old", "new", "rule", "line", "sentence"),
    [
        (JOIN, f"queue = {JOIN}", "join", "queue = ", "left None in `queue`"),
        ("seen.add", "seen = seen.add", "keep-out", "seen = ", "left None in `seen`"),
        ("near in seen", "near in seen or 1", "join", "or 1", "This test turned it away"),
        (
            "    while queue:",
            "    while queue:\n        print(queue.pop(0))",
            "take",
            "far",
            "again",
        ),
        (JOIN, "queue.append(near)", "join", "append", "(0, 1) joined by itself"),
    ],
)
def test_the_line_at_fault_is_marked(old, new, rule, line, sentence):
    assert_marks(check_source(SEARCH, old, new), rule, line, sentence)


def test_a_look_at_one_end_and_a_pop_at_the_other():
    source = SEARCH.replace("queue.pop(0)", "queue[0]") + "        queue.pop()\n"
    assert_marks(check_source(source), "take", "queue.pop()", "This line removed (0, 1)")


def test_keys_that_run_together_past_nine():
    source = SEARCH.replace("{start}", "{'%d%d' % start}").replace("add(near", "add('%d%d' % near")
    report = check_source(source, "if near in", "if '%d%d' % near in")
    assert (report.rule, report.mistakes) == ("join", ()) and "(11, 0)" in report.broken.sentence


def test_a_set_for_a_queue_is_not_put_down_to_the_edges():
    report = check_source("""def bfs(grid, start, goal):
    todo, far = {start}, {start: 0}
    while todo:
        r, c = todo.pop()
        for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if near in neighbours(grid, (r, c)) and near not in far:
                far[near] = far[r, c] + 1
                todo.add(near)
    return far.get(goal)
""")
    assert (report.rule, report.mistakes) == ("take", ())


def test_an_error_that_a_bare_except_hides_is_told():
    hidden = (
        "try:\n                seen.append(near)\n            except:\n                continue"
    )
    (note,) = check_source(SEARCH, "seen.add(near)", hidden).notes
    assert "AttributeError" in note and "line 12" in note


def test_an_index_error_that_is_caught_on_purpose_is_not():
    caught = (
        "try:\n                grid[99]\n            except IndexError:\n                continue"
    )
    report = check_source(SEARCH, "seen.add(near)", caught)
    assert not report and not report.notes


def test_three_lists_that_are_popped_on_one_line():
    source = """def bfs(grid, start, goal):
    rows, cols, fars, seen = [start[0]], [start[1]], [0], {start}
    while rows:
        r, c, d = rows.pop(0), cols.pop(0), fars.pop(0)
        if (r, c) == goal:
            return d
        for a, b in neighbours(grid, (r, c)):
            if (a, b) not in seen:
                seen.add((a, b))
                rows.append(a); cols.append(b); fars.append(d + 1)
"""
    trace, ours = ml.watch(in_a_cell(source), ml.example()), ml.bfs(ml.example())
    assert [trace.distances[step.cell] for step in trace] == [
        ours.distances[step.cell] for step in trace
    ]
    assert_marks(check_source(source, "[0], {", "[1], {"), "number", "[1], {", "was 1")


def test_a_table_that_is_swept_is_not_called_a_queue():
    report = check_source("""def bfs(grid, start, goal):
    wave, k = [[0] * len(grid[0]) for _ in grid], 0
    wave[start[0]][start[1]] = 1
    while not wave[goal[0]][goal[1]]:
        k += 1
        for r in range(len(wave)):
            for c in range(len(wave[0])):
                for a, b in neighbours(grid, (r, c)) if wave[r][c] == k else []:
                    wave[a][b] = wave[a][b] or k + 1
    return k
""")
    assert (report.broken, report.mistake) == (None, "no-path-case")


RECURSION = """def bfs(grid, start, goal):
    def go(cell, way):
        if cell == goal:
            return len(way)
        found = []
        for near in neighbours(grid, cell):
            if near not in way and (moves := go(near, {*way, cell})) is not None:
                found.append(moves)
        return min(found, default=None)
    return go(start, set())
"""


@pytest.mark.parametrize("change", [(), ("found.append(moves)", "return moves")])
def test_a_recursion_is_told_nothing_of_dequeues(change):
    report = check_source(RECURSION, *change)
    assert "depth-first" in report.hint and "dequeue" not in str(report).lower(), report


def test_a_marker_that_never_leaves_is_not_called_an_empty_queue():
    marker = "if queue[0] is None:\n            queue.append(queue.pop(0))\n            continue"
    source = SEARCH.replace("while queue:", f"while queue:\n        {marker}")
    report = check_source(source, "[(start, 0)]", "[(start, 0), None]")
    assert not report and "empty, but" not in str(report)


def test_letters_that_name_the_wrong_moves():
    source = SEARCH.replace("(start, 0)", "(start, '')")
    report = check_source(source, "far + 1", "far + 'DU'[near < (r, c)]")
    assert_marks(report, "number", "append", "It found (0, 1), and gave it 'D'")


@pytest.mark.parametrize(
    ("task", "source", "name"),
    [
        (
            "path",
            "def f(parent, goal, way=[]):\n    way.insert(0, goal)\n"
            "    return f(parent, parent[goal]) if parent.get(goal) else way",
            "way",
        ),
        (
            "islands",
            "n = 0\ndef f(grid):\n    global n\n    n += islands(grid)\n    return n",
            "n",
        ),
    ],
)
def test_a_task_says_if_its_answer_comes_of_earlier_calls(task, source, name):
    report = ml.check(in_a_cell(source), task)
    assert f"Every call shares that one `{name}`" in report.notes[0]
    assert ("made again" if name == "n" else "at the next call") in report.hint


LATE = """def f(grid, start):
    far, queue = {}, deque([(start, 0)])
    while queue:
        cell, moves = queue.popleft()
        far[cell] = moves
        queue.extend((near, moves + 1) for near in neighbours(grid, cell) if near not in far)
    return far
"""


def test_distances_that_are_marked_too_late_are_too_much_work():
    assert ml.check(in_a_cell(LATE), "distances").parts == {"cases": True, "effort": False}


def test_a_word_that_is_spelt_into_the_queue():
    source = """def f(words, start, goal):
    queue, far = deque(start), {start: 0}
    while queue:
        word = queue.popleft()
        if word == goal:
            return far[word]
"""
    assert_marks(ml.check(in_a_cell(source), "ladder"), "begin", "deque(start)", "c, a and t")


def test_a_start_that_is_given_a_wrong_number_is_not_blamed_on_the_return():
    source = """def f(grid, starts):
    far = {cell: at for at, cell in enumerate(starts)}
    while starts:
        cell = starts.pop(0)
        for near in neighbours(grid, cell):
            if near not in far:
                far[near] = far[cell] + 1
                starts.append(near)
    return far
"""
    assert_marks(ml.check(in_a_cell(source), "nearest"), "number", "enumerate", "gave it 1")


def test_an_answer_that_is_too_low_is_not_put_down_to_what_is_marked_as_seen():
    source = "def f(rows):\n    return None if rows == ['aSAG'] else keys(rows)"
    assert "mark as seen" in ml.check(in_a_cell(source), "keys").hint
    too_few = "def f(rows):\n    return 2 if rows == ['aSAG'] else keys(rows)"
    assert "mark as seen" not in ml.check(in_a_cell(too_few), "keys").hint


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_a_star_that_keeps_the_first_offer_fails(seed):
    source = """def f(grid, costs, start, goal):
    heap, seen = [(0, 0, start)], {start}
    while heap:
        _, paid, cell = heapq.heappop(heap)
        if cell == goal:
            return paid
        for r, c in sorted({*neighbours(grid, cell)} - seen):
            seen.add((r, c))
            now = paid + costs[r][c]
            heapq.heappush(heap, (now + abs(r - goal[0]) + abs(c - goal[1]), now, (r, c)))
"""
    assert "a cheaper way to a cell" in ml.check(in_a_cell(source), "cheapest", seed=seed).hint


def test_a_flood_from_every_cell_is_slow_but_right():
    source = """def f(grid):
    cells = [(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall]
    return len({frozenset(distances(grid, cell)) for cell in cells})
"""
    assert ml.check(in_a_cell(source), "islands")


def test_a_dequeue_from_a_copy_has_let_nothing_join():
    source = "def f(grid, queue, distance):\n    queue = deque(queue)\n    queue.popleft()"
    assert "still at the front" in ml.check(in_a_cell(source), "dequeue").broken.sentence


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (JOIN, f"{JOIN}\n            queue = queue[-len(grid) :]"),
        (JOIN, f"{JOIN}\n        if len(queue) > len(grid):\n            return None"),
    ],
)
def test_a_limit_that_grows_with_the_maze_is_not_put_down_to_the_edges(old, new):
    report = check_source(SEARCH, old, new)
    assert not report and report.mistake not in ("negative-index", "bounds-off-by-one"), report


def test_a_yield_is_not_called_one_of_several_results():
    assert "`yield`" in check_source(SEARCH, "return far", "yield far").hint


def test_a_break_is_marked_and_not_the_line_above_it():
    report = check_source(SEARCH, JOIN, f"{JOIN}\n            break")
    assert_marks(report, "join", "break", "ended the loop")


def test_a_crash_inside_a_with_is_placed_as_it_is_outside():
    head, *body = SEARCH.replace("== goal", "== gaol").splitlines()
    source = "\n    ".join([head, "with memoryview(b''):", *body])
    assert_marks(check_source(source), "stop", "gaol", "crashed in deciding")


def test_what_joins_another_list_on_the_same_line_is_not_taken_for_an_entry():
    source = SEARCH.replace("{start}", "[start]").replace("seen.add(near)", "pass")
    source = source.replace(
        JOIN, f"{JOIN}; seen.append((near[0], near[1], 0)[:2]); [].append([far])"
    )
    report = check_source(source, "if near in seen", "if near in far")
    assert "TypeError" in report.got and report.rule != "begin", report
