"""The rules on tasks whose moves are not the four, and the routes that their hints spell out."""

import ast
import re
import string
from itertools import pairwise

import pytest

import mazelab as ml
from mazelab.tutor.check.tasks import TASKS
from tests.tutor.test_task_hints import arguments_of
from tests.tutor.test_tasks import in_a_cell, model, spoilt

BY_CLUBS = """def handshakes(clubs, one, other):
    queue, far = deque([one]), {one: 0}
    while queue:
        node = queue.popleft()
        ways = [i for i in range(len(clubs)) if node in clubs[i]]
        for near in ways if type(node) is str else clubs[node]:
            if near not in far:
                far[near] = far[node] + 1
                queue.append(near)
    return far[other] // 2 if other in far else None
"""
BY_NUMBERS = """def clicks(start, goal, jams):
    queue, far = deque([int(start)]), dict.fromkeys(map(int, [*jams, start]), 0)
    while queue:
        code = queue.popleft()
        if code == int(goal):
            return far[code]
        for place in (1, 10, 100)[: len(start)]:
            for turn in 1, 9:
                near = code + ((code // place + turn) % 10 - code // place % 10) * place
                if near not in far:
                    far[near] = far[code] + 1
                    queue.append(near)
"""
CELL_BY_CELL = """def rolls(grid, start, goal):
    floor = {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}
    queue, seen = deque([(*start, 0, 0, 0)]), set()
    while queue:
        r, c, down, across, pushes = queue.popleft()
        if (r, c, down, across) in seen:
            continue
        seen.add((r, c, down, across))
        if (down or across) and (r + down, c + across) in floor:
            queue.appendleft((r + down, c + across, down, across, pushes))
        elif (r, c) == goal:
            return pushes
        else:
            queue.extend((r, c, *way, pushes + 1) for way in [(0, 1), (1, 0), (0, -1), (-1, 0)])
"""
LADDER = """def ladder(words, start, goal):
    queue, far = deque([start]), {start: 0}
    while queue:
        word = queue.popleft()
        for at in range(len(word)):
            for letter in "abcdefghijklmnopqrstuvwxyz":
                new = word[:at] + letter + word[at + 1 :]
                if new in words and new not in far:
                    far[new] = far[word] + 1
                    queue.append(new)
    return far.get(goal)
"""


@pytest.mark.parametrize(
    ("task", "old", "new", "rule", "line", "words"),
    [
        ("king", "== 0", "== 1", "join", "if is_open", "turned it away"),
        ("king", "(col - 1, col, col + 1)", "(col, col + 1)", "join", "append", "`r, c` came to"),
        ("king", " and grid[r][c] == 0", "", "keep-out", "append", "is a wall"),
        ("king", "popleft", "pop", "take", "pop()", "had waited longer"),
        ("separation", "+ 1", "+ 2", "number", "+ 2", "gave it 2"),
        ("separation", ".extend(club)", ".append(club[0])", "join", "for friend", "never came"),
        ("lock", "turned not in jams and ", "", "keep-out", "append", "Node 4 is a jam"),
        ("lock", "not in jams", "in jams", "join", "if turned", "turned it away"),
        ("lock", "(1, -1)", "(1,)", "join", "append", "`turned` came to '5'."),
        ("ball", "not in distance", "not in floor", "join", "if (r, c)", "turned it away"),
    ],
)
def test_a_slip_gets_its_rule_and_line(task, old, new, rule, line, words):
    report = ml.check(spoilt(task, old, new), task)
    assert not report and report.rule == rule
    assert line in report.broken.text and words in report.broken.sentence


@pytest.mark.parametrize(
    ("task", "source", "old", "new"),
    [
        ("separation", BY_CLUBS, " // 2", ""),
        ("lock", BY_NUMBERS, "+ 1\n", "+ 2\n"),
        ("ball", CELL_BY_CELL, "pushes + 1", "pushes + 2"),
    ],
)
def test_a_search_with_nodes_of_its_own_is_not_blamed_for_them(task, source, old, new):
    assert ml.check(in_a_cell(source), task)
    report = ml.check(in_a_cell(source.replace(old, new)), task)
    assert not report and report.broken is None


def test_in_nested_loops_the_test_that_lost_a_word_is_shown():
    report = ml.check(in_a_cell(LADDER.replace("new not in far", "word not in far")), "ladder")
    assert report.tested.startswith("line 8: word not in far → False")


def test_a_ladder_needs_every_letter():
    for letter in string.ascii_lowercase:
        ladder = in_a_cell(
            LADDER.replace(string.ascii_lowercase, string.ascii_lowercase.replace(letter, ""))
        )
        assert any(ladder(*case) != model("ladder")(*case) for case in arguments_of("ladder"))


def test_a_heap_that_drops_its_own_entries_is_shown_the_test():
    source = """def cheapest(grid, costs, start, goal):
    heap, best = [(0, start)], {start: 0}
    while heap:
        cost, cell = heapq.heappop(heap)
        if cell == goal:
            return cost
        if cost >= best[cell]:
            continue
        for r, c in neighbours(grid, cell):
            if cost + costs[r][c] < best.get((r, c), 999):
                best[r, c] = cost + costs[r][c]
                heapq.heappush(heap, (best[r, c], (r, c)))
"""
    report = ml.check(in_a_cell(source), "cheapest")
    assert (report.rule, report.line) == ("join", 7) and "best[cell] = 0" in report.tested
    assert ml.check(in_a_cell(source.replace(">=", ">")), "cheapest").notes == []


def cells_in(sentence):
    route = re.match(r"A \w+ route is (.*?)\.", sentence)[1]
    return [ast.literal_eval(cell) for cell in route.split(" → ")]


@pytest.mark.parametrize("task", ["hammer", "keys", "cheapest"])
def test_a_route_in_a_hint_can_be_walked_and_is_the_best(task):
    told = [(case, why) for case in arguments_of(task) if (why := TASKS[task].why(*case))]
    assert len(told) > 20
    for case, why in told:
        route, best = cells_in(why), model(task)(*case)
        assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(route))
        marks = [case[0][row][col] for row, col in route]
        if task == "keys":
            assert (marks[0], marks[-1], len(route) - 1) == ("S", "G", best) and "#" not in marks
            assert all(m.lower() in marks[:at] for at, m in enumerate(marks) if m in "ABC")
            continue
        assert (route[0], route[-1]) == case[-2:]
        if task == "hammer":
            walls = [str(cell) for cell, mark in zip(route, marks, strict=True) if mark]
            assert len(route) - 1 == best and walls == re.findall(r"wall at (.*)\.", why)
        else:
            paid = [case[1][row][col] for row, col in route[1:]]
            assert not any(marks) and sum(paid) == best
            assert why.endswith(f"It costs {' + '.join(map(str, paid))}.")


def test_the_slides_in_a_hint_solve_the_board():
    told = [
        (board, why) for (board,) in arguments_of("slide") if (why := TASKS["slide"].why(board))
    ]
    assert len(told) >= 8
    for board, why in told:
        tiles, slid = board[0] + board[1], [*map(int, re.findall(r"\d", why))]
        for tile in slid:
            gap, at = tiles.index(0), tiles.index(tile)
            assert abs(gap // 3 - at // 3) + abs(gap % 3 - at % 3) == 1
            tiles[gap], tiles[at] = tile, 0
        assert tiles == [1, 2, 3, 4, 5, 0] and len(slid) == model("slide")(board)


def test_right_answers_from_a_swelling_queue_get_a_note():
    source = """def king(grid, start, goal):
    queue, far = deque([(start, 0)]), {}
    while queue:
        (row, col), moves = queue.popleft()
        far.setdefault((row, col), moves)
        for r in range(max(row - 1, 0), min(row + 2, len(grid))):
            for c in range(max(col - 1, 0), min(col + 2, len(grid[0]))):
                if not grid[r][c] and (r, c) not in far:
                    queue.append(((r, c), moves + 1))
    return far.get(goal)
"""
    report = ml.check(in_a_cell(source), "king")
    assert report and "joins `queue` more than once" in report.notes[0]


def test_a_state_that_grows_for_ever_is_shown():
    source = """def escape(rows):
    cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    start = next(cell for cell in cells if cells[cell] == "S"), ""
    queue, far = deque([start]), {start: 0}
    while queue:
        (r, c), keys = state = queue.popleft()
        if cells[r, c] == "G":
            return far[state]
        for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            mark = cells.get(near, "#")
            new = near, keys + mark * (mark in "abc")
            if mark != "#" and (mark not in "ABC" or mark.lower() in keys) and new not in far:
                far[new] = far[state] + 1
                queue.append(new)
"""
    assert re.search(r"the 100th was .*'bbbbbb", ml.check(in_a_cell(source), "keys").hint)


@pytest.mark.parametrize(
    ("line", "method"),
    [
        ("return way.append(goal)", "append"),
        ("way = way.extend([goal])", "extend"),
        ("{}.setdefault(goal, way).append(goal)", None),
        ("way = np.append(way, goal)", None),
        ("[way.append(cell) for cell in parent]", None),
    ],
)
def test_only_a_none_that_is_used_is_mentioned(line, method):
    source = f"def path_to(parent, goal):\n    way = []\n    {line}\n"
    found = re.search(r"result of (\w+)", ml.check(in_a_cell(source), "path").hint)
    assert (found and found[1]) == method


def test_a_ball_that_queues_its_pushes_is_not_blamed_for_them():
    source = """def rolls(grid, start, goal):
    floor = {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}
    ways, seen = [(0, 1), (1, 0), (0, -1), (-1, 0)], {start}
    queue = deque((start, way, 1) for way in ways)
    while queue and start != goal:
        (r, c), (down, across), pushes = queue.popleft()
        while (r + down, c + across) in floor:
            r, c = r + down, c + across
        if (r, c) == goal:
            return pushes
        if (r, c) not in seen:
            seen.add((r, c))
            for way in ways:
                queue.append(((r, c), way, pushes + 1))
    return 0 if start == goal else None
"""
    assert ml.check(in_a_cell(source), "ball")
    report = ml.check(in_a_cell(source.replace("popleft", "pop")), "ball")
    assert not report and report.broken is None


def test_a_ball_cannot_be_searched_for_backwards():
    ends = "    queue, distance =", "    start, goal = goal, start\n    queue, distance ="
    report = ml.check(spoilt("ball", *ends), "ball")
    assert not report and report.rule in (None, "begin")


def test_a_goal_that_cannot_be_entered_is_said_to_be_so():
    report = ml.check(spoilt("lock", "set(jams)", "set(jams) - {goal}"), "lock")
    assert report.hint.endswith("The goal is a jam.")


def test_rows_that_are_one_list_are_named_in_a_task():
    rows = "seen = [[0] * len(grid[0])] * len(grid); seen[start[0]][start[1]] = 1"
    table = "{start: 0}", "{start: 0}\n    " + rows
    marking = "(r, c) not in distance:", "not seen[r][c]:\n                    seen[r][c] = 1"
    assert "the very same list" in ml.check(spoilt("king", *table, *marking), "king").hint


def test_a_word_that_was_unpacked_well_is_not_said_to_be_lost():
    source = """def handshakes(clubs, one, other):
    queue = deque([(one, 0)])
    while queue:
        member, far = queue.popleft()
        if member == other:
            return far
        for friend in {}[member]:
            queue.append((friend, far + 1))
"""
    report = ml.check(in_a_cell(source), "separation")
    assert report.at_the_crash == "member = 'Bee'" and "did not hold" not in str(report)
