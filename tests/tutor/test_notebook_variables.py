"""A failing check leaves no marks in the notebook's variables, and shows none of its own."""

import pytest

import mazelab as ml
from tests.tutor.corpus import PROGRAMS, Program, changed

LEANS = """def bfs(grid, start):
    queue = deque([start])
    distance[start] = 0
    while queue:
        cell = queue.popleft()
        log.append(cell)
        for beside in neighbours(grid, cell):
            if beside not in distance:
                distance[beside] = distance[cell] + 1
                queue.append(beside)
    return distance
log = []
"""


def leaning(made):
    return Program(f"leans on {made}", (), (), f"{LEANS}distance = {made}\n").load()


def test_the_answer_shown_is_the_one_that_the_learner_would_get():
    function = leaning({(5, 5): 7})
    report = ml.check(function, "distances")
    assert function.__globals__["distance"] == {(5, 5): 7}
    assert report.got == eval(report.call, function.__globals__) and report.rule is None


def test_a_call_that_is_right_by_itself_is_blamed_on_those_before_it():
    report = ml.check(leaning({}), "distances")
    assert "once other calls have come before it" in report.headline and report.rule is None


def test_a_list_that_is_only_added_to_is_kept_for_the_learner_to_read():
    function = leaning({})
    ml.check(function, "distances")
    assert function.__globals__["log"] and function.__globals__["distance"] == {}


def test_the_rows_of_a_table_are_put_back_too():
    program = changed(
        "triples",
        *("def bfs", "been = [[0] * 2000 for _ in range(12)]\ndef bfs", "seen = {start}", ""),
        *("(nr, nc) not in seen", "not been[nr][nc]", "seen.add((nr, nc))", "been[nr][nc] = 1"),
    )
    function = program.load()
    assert ml.check(function).mistake == "state-survives"
    assert not any(map(any, function.__globals__["been"]))


@pytest.mark.parametrize(
    ("made", "old", "new"), [("N = 5", "len(grid), ", "N, "), ("GOAL = 2, 2", "== goal", "== GOAL")]
)
def test_a_size_or_a_goal_in_capitals_gets_its_note(made, old, new):
    report = ml.check(changed("triples", "def bfs", f"{made}\ndef bfs", old, new).load())
    assert f"`{made.split()[0]}`, which was made outside it" in report.notes[0]


def test_north_in_capitals_gets_none():
    program = changed("triples", "(-1, 0)]", "N]", "def bfs", "N = -1, 0\ndef bfs", "d + 1", "d")
    assert not ml.check(program.load()).notes


def test_variables_that_are_set_for_a_trial_are_put_back_and_all_named():
    function = PROGRAMS["sizes-in-capitals"].load()
    report = ml.check(function)
    assert (function.__globals__["ROW"], function.__globals__["COL"]) == (9, 10)
    assert "`ROW`" in report.notes[0] and "`COL`" in report.notes[0]


def test_a_default_that_fills_up_is_not_blamed_on_the_one_call():
    source = LEANS.replace("start):", "start, distance={}):")
    report = ml.check(Program("keeps a default", (), (), source).load(), "distances")
    assert "once other calls have come before it" in report.headline
