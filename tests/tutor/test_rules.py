"""The first broken rule: its name, its step, its line and its sentence."""

from collections import deque
from functools import cache

import nbformat
import pytest

import mazelab as ml
from benchmarks.mutation.__main__ import score
from benchmarks.mutation.slips import slips
from mazelab.tutor.check.cases import drawn, open_maze
from mazelab.tutor.check.report import Report
from mazelab.tutor.check.rules import Problem, first_break
from mazelab.tutor.watch.record import record
from tests.support import ROOT
from tests.tutor.corpus import PROGRAMS, Program, changed

PUSH = "queue.append(beside)"


@cache
def all_slips():
    return list(slips("fitted", 999))


def check_slip(name, change):
    slip = next(s for s in all_slips() if s.program == name and s.change.endswith(change))
    return ml.check(Program(name, (), (), slip.source).load())


@pytest.mark.parametrize(
    ("old", "new", "rule", "line", "sentence"),
    [
        (
            "[start]",
            "[goal]",
            "begin",
            "queue = deque",
            "The queue began with",
        ),
        ("[start]", "", "begin", "queue = deque", "returned before (0, 0) had joined"),
        (".popleft()", "[0]", "take", "queue[0]", "looked at (0, 0) but left it in the queue"),
        ("popleft", "pop", "take", "queue.pop()", "took (1, 1), but (1, 0) had waited longer"),
        ("not in", "in", "join", PUSH, "took (0, 0). (0, 1) is open and unseen, but it did not"),
        ("append(beside)", "append(cell)", "keep-out", "append(cell)", "(0, 0) itself joined"),
        ("beside not in distance", "True", "keep-out", PUSH, "but it joined again"),
        ("neighbours(grid, cell)", "MOVES", "keep-out", PUSH, "is outside the maze, but it joined"),
        (PUSH, f"{PUSH}; queue.extend(queue)", "keep-out", PUSH, "was already waiting"),
        ("popleft()", "popleft()\n        row = cell[2]", "take", "row =", "in reading that entry"),
        (" + 1", "", "number", "distance[beside] =", "number is 0. It found (0, 1), and gave it 0"),
        ("start: 0", "start: 1", "number", "start: 1", "was 1 for the start"),
        ("== goal", "!= goal", "stop", "if cell !=", "took (0, 0), which is not the goal"),
        ("== goal", "== goal[0]", "stop", "if cell ==", "took the goal, (0, 1), but the search"),
        ("while queue", "while True", "stop", "popleft", "queue was empty, but it tried to take"),
        (
            "return distance[cell]",
            "return cell",
            "answer",
            "return cell",
            "reached (0, 1) in 1 move",
        ),
    ],
)
def test_a_slip_is_placed(old, new, rule, line, sentence):
    program = changed("lesson", old, new)
    report = ml.check(program.load())
    assert report.rule == rule, report
    assert line in program.source.splitlines()[report.line - 1]
    assert sentence in report.broken.sentence and sentence in str(report)


@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        ("check-on-leaving", "return d", "return d + 2", "answer"),
        ("skip", "d + 1", "d + 2", "number"),
        ("start-twice", "(r, c) == goal", "(r, c) == (goal, goal)", "stop"),
        ("popped-levels", "steps += 1", "steps += 2", "number"),
        ("head-index", "dist[n] = dist[r, c] + 1", "dist[n] = dist[r, c] * 1", "number"),
        ("bound", "length + 1", "length", "number"),
        ("from-the-goal", "append(beside)", "clear()", "join"),
    ],
)
def test_a_harmless_break_is_not_blamed_even_on_a_large_maze(name, old, new, rule):
    report = ml.check(changed(name, old, new).load(), maze=drawn("S..#./.#.../...#G"))
    assert report.rule == rule, report


@pytest.mark.parametrize("name", ["first-route", "default-seen"])
def test_none_is_blamed_where_the_queue_is_not_at_fault(name):
    report = ml.check(PROGRAMS[name].load())
    assert not report and report.rule is None and report.line is None


@pytest.mark.parametrize(
    ("name", "rule", "line"),
    [
        ("scenic", "take", "pop()"),
        ("tunneller", "keep-out", "append"),
        ("dawdler", "keep-out", "append"),
    ],
)
def test_the_programs_of_lesson_6_are_placed(name, rule, line):
    cells = nbformat.read(ROOT / "notebooks" / "06-find-the-bug.ipynb", 4).cells
    cell = next(cell for cell in cells if cell.source.startswith(f"def {name}("))
    source = cell.source.rpartition("\n")[0].replace(name, "bfs")
    report = ml.check(Program(name, (), (), source).load())
    assert report.rule == rule and line in source.splitlines()[report.line - 1], report


def test_a_queue_that_grows_with_no_dequeue_breaks_take():
    def doubling(grid, start, goal):
        queue = deque([start])
        while queue:
            queue.append(start)

    report = ml.check(doubling, maze=open_maze(1, 2))
    assert report.rule == "take" and "Dequeue" not in report.broken.sentence


@pytest.mark.parametrize(
    ("name", "change", "rule", "sentence"),
    [
        ("two-tables", "dist[a][b] + 1\n                    pass", "number", "no number in `dist`"),
        ("two-tables", "if (a, b) == u:", "stop", "crashed in deciding whether to end"),
        ("numpy-table", "= 0\n    pass", "number", "from the start, but its number was 0"),
        ("swapped-queues", "turn = 0\n    pass", "number", "crashed in working out a number"),
        ("on-joining", "appendleft((there, moves + 1))", "take", "had waited longer"),
        ("dict-entries", "del queue[-1]", "take", "but left it in the queue"),
        ("dict-entries", "del queue[1]", "take", "crashed"),
        ("head-index", "while head < len(head):", "stop", "whether to enter its loop"),
        ("two-sets", "while len(fresh) > 0:", "stop", "whether to enter its loop"),
        ("parents", "if current == frontier:", "stop", "but the search went on"),
        ("two-arrays", "m[nr][nc] = depth[r][c] + 1", "number", "in working out a number"),
        ("two-arrays", "q.append((m, nc))", "keep-out", "(1, 0) itself joined again"),
        ("two-tables", "que.append((sy, v))", "join", "(2, 0) is open and unseen"),
        ("two-sets", "fresh.append(grid)", "keep-out", "which is not a cell"),
        ("result-variable", "square = square[0]", "take", "no line reads `job[0]`"),
        ("levels", "neighbours(level, cell):", "join", "but it did not join"),
        ("flag", "lst.append([i, answer, p[2] + 1])", "keep-out", "is outside the maze"),
    ],
)
def test_a_slip_in_another_style_is_placed(name, change, rule, sentence):
    report = check_slip(name, change)
    assert report.rule == rule and sentence in report.broken.sentence, report


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("parents", "start = {start: None}"),
        ("levels", "grid = {start}"),
        ("heap", "heapq.heappop(grid)"),
        ("none-table", "here = grid.pop(0)"),
        ("four-ifs", "d = far[(y, d)]"),
    ],
)
def test_none_is_blamed_where_the_run_leaves_the_rule_in_doubt(name, change):
    report = check_slip(name, change)
    assert not report and report.rule is None, report


def test_a_crash_in_a_loop_over_a_growing_list_is_a_crash_in_the_search():
    def growing(grid, start, goal):
        order = [start]
        for cell in order:
            order.extend(deque(grid[cell]))

    assert ml.check(growing).rule == "join"


def test_a_queue_that_multiplies_is_stopped_while_it_is_small():
    trace = ml.watch(PROGRAMS["doubles"].load(), open_maze(9, 9))
    assert trace.outcome.stopped and len(trace.search.entries) < 3000


def test_the_rules_hold_a_search_with_several_starts_and_no_goal():
    def nearest(grid, starts):
        queue, far = deque(starts[:1]), dict.fromkeys(starts, 0)
        while queue:
            row, col = queue.popleft()
            for to in (col - 1, col + 1):
                if 0 <= to < len(grid[0]) and (row, to) not in far:
                    far[row, to] = far[row, col] + 1
                    queue.append((row, to))
        return far

    maze, starts = open_maze(1, 5), [(0, 0), (0, 4)]
    trace = record(nearest, (maze.grid, starts))
    report = Report(False, broken=first_break(trace, Problem(starts, Problem.of(maze).neighbours)))
    assert report.rule == "begin" and "the starts are (0, 0) and (0, 4)" in str(report)


def test_the_mutation_benchmark_swaps_sums():
    changed = {slip.change.split("\n")[1].strip() for slip in all_slips()}
    assert {"seconds -= 1", "far[(a, b)] = d - 1"} <= changed and "seconds -= 0" not in changed


def test_the_mutation_benchmark_scores_a_sample():
    sample = [slip for slip in slips("fitted", 1) if slip.program == "triples"]
    assert {score(slip)[0] for slip in sample} <= {"right rule", "harmless, and passed"}
    assert len(sample) == 5
