"""The lessons' model answers, each spoilt in ways that learners do, must get the fitting hint."""

import re
from collections import deque

import numpy as np
import pytest

import mazelab as ml
from tools.lessons import LESSONS, read, tagged

ANSWERS = {
    name: source
    for path in LESSONS
    for cell in read(path).cells
    if tagged(cell, "answer")
    for source, name in re.findall(r"```python\n(def (\w+).*?)```", cell.source, re.DOTALL)
}
NAMES = {
    "bfs": "my_bfs",
    "bfs-path": "my_path",
    "neighbours": "neighbours",
    "dequeue": "dequeue_one",
    "distances": "all_distances",
    "path": "path_to",
    "heuristic": "estimate",
    "knight": "knight_moves",
    "ring": "next_ring",
}


def checked(task, old, new):
    names = {"deque": deque, "np": np, "search": lambda *args: ml.bfs_graph(*args).moves}
    exec(ANSWERS["neighbours"], names)
    assert old in ANSWERS[NAMES[task]]
    exec(ANSWERS[NAMES[task]].replace(old, new), names)
    return ml.check(names[NAMES[task]], task)


@pytest.mark.parametrize(
    ("task", "old", "new", "hint"),
    [
        ("neighbours", "0 <= r <", "r <", "-1"),
        ("neighbours", "c < len(grid[0])", "c <= len(grid[0])", "past the end"),
        ("neighbours", "0 <= c <", "0 < c <", "missing"),
        ("neighbours", " and grid[r][c] == 0", "", "wall"),
        ("neighbours", "(row + 1, col)", "(row + 1, col + 1)", "One move"),
        ("neighbours", "append((r, c))", "append([r, c])", "tuple"),
        ("neighbours", "return found", "print(found)", "return"),
        ("neighbours", "    return found", "        return found", "inside the loop"),
        ("neighbours", "append((r, c))", "append(r, c)", "brackets of its own"),
        ("dequeue", "popleft()", "popleft", "never called"),
        ("dequeue", "popleft()", "pop(0)", "takes no index"),
        ("path", "path.reverse()", "return path.reverse()", "reverse()"),
        ("ring", "np.zeros_like(ring)", "ring", "changed ring"),
        ("ring", "beside & unseen", "beside and unseen", "Use &"),
        ("dequeue", "popleft()", "pop()", "front"),
        ("dequeue", "queue.popleft()", "queue[0]", "Nothing has left"),
        ("dequeue", "beside not in distance", "True", "seen"),
        ("dequeue", " + 1", "", "one more"),
        ("dequeue", "queue.append(beside)", "pass", "joins the queue"),
        ("distances", "    return distance", "        return distance", "stops before"),
        ("distances", "beside not in distance", "True", "keeps the loop going"),
        ("distances", "popleft()", "pop()", "first found"),
        ("path", "path.reverse()", "pass", "Which end"),
        ("path", "while cell is", "while parent[cell] is", "both of its ends"),
        ("path", "goal not in parent", "False", "not in the dict"),
        ("heuristic", "return ", "return 2 * ", "too high"),
        ("heuristic", " + abs(cell[1] - goal[1])", "", "timid"),
        ("heuristic", "abs", "", "negative"),
        ("knight", "(2, -1), ", "", "shorter way"),
        ("knight", "0 <= r < size", "-9 <= r < size", "on the board"),
        ("ring", " & unseen", "", "unseen"),
        ("ring", "|= ring[:-1, :]", "|= False", "missing"),
        ("ring", "beside[1:, :] |= ring[:-1, :]", "beside |= np.roll(ring, 1, 0)", "wrap"),
    ],
)
def test_a_mistake_gets_its_hint(task, old, new, hint):
    report = checked(task, old, new)
    assert not report and report.call
    assert hint in report.hint, report


@pytest.mark.parametrize(
    ("task", "old", "new"),
    [
        ("neighbours", "return found", "return set(found)"),
        ("neighbours", "return found", "yield from reversed(found)"),
        ("dequeue", "neighbours(grid, cell)", "neighbours(grid, cell)[::-1]"),
        ("path", "return path", "return tuple(path)"),
        (
            "heuristic",
            "abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])",
            "np.hypot(*np.subtract(cell, goal))",
        ),
    ],
)
def test_other_right_answers_pass(task, old, new):
    assert checked(task, old, new)


@pytest.mark.parametrize("task", NAMES)
def test_a_stub_is_not_started_and_nonsense_fails_cleanly(task):
    def stub(*arguments): ...

    assert ml.check(stub, task).kind == "not started yet"
    for value in ["ab", 1.5, [1, 2], np.zeros((2, 2, 2)), {1: 2}]:
        assert ml.check(lambda *arguments, value=value: value, task).kind == "failed"


@pytest.mark.parametrize(
    ("task", "old", "new", "words"),
    [
        ("bfs", "    return None", "        return None", "still waiting"),
        ("bfs", "return distance[cell]", "break", "reaches the goal"),
        ("bfs", "{start: 0}", "{}", "not in the dict"),
        ("bfs", "{start: 0}", "{start, 0}", "colons"),
        ("bfs", "neighbours", "neighbors", "spelling"),
        ("bfs", "deque([start])", "[start]", "no popleft"),
        ("bfs-path", "return path[::-1]", "return len(path) - 1", "asks for the path"),
        ("bfs-path", "path[::-1]", "path", "Expected: [(0, 0), (0, 1)]"),
    ],
)
def test_a_slip_in_a_whole_search_is_explained(task, old, new, words):
    report = checked(task, old, new)
    assert not report and words in repr(report)
