"""Slips that go wrong on few cases fail their task whatever the seed, and so not by luck."""

import inspect

import pytest

import mazelab as ml
from tests.tutor.test_tasks import in_a_cell, model, spoilt

SEEDS = None, 1, 2


@pytest.mark.parametrize("axis", "rc")
@pytest.mark.parametrize("task", ["king", "hammer", "cheapest", "dfs", "distances", "nearest"])
def test_a_step_to_row_or_column_minus_one_fails(task, axis):
    slip = f"0 <= {axis} <", f"-1 <= {axis} <"
    has_bounds = slip[0] in inspect.getsource(model(task))
    helper = spoilt("neighbours", *slip)
    function = spoilt(task, *slip * has_bounds, neighbours=helper)
    assert not any(ml.check(function, task, seed=seed) for seed in SEEDS)


def test_teams_must_look_beyond_the_first_group():
    function = spoilt("teams", "continue", "break")
    assert not any(ml.check(function, "teams", seed=seed) for seed in SEEDS)


FROM_BOTH_ENDS = """
def clicks(start, goal, jams):
    if goal in jams:
        return None
    near, far, seen, moves = {start}, {goal}, set(jams), 0
    while near and far:
        if near & far:
            return moves
        seen |= near
        ring = {
            code[:at] + str((int(code[at]) + click) % 10) + code[at + 1 :]
            for code in near
            for at in range(len(code))
            for click in (1, -1)
        }
        near, far, moves = far, ring - seen, moves + 1
"""


def test_a_search_of_the_lock_from_both_ends_must_mark():
    """It goes round for ever only if there is no route, and neither end is shut in by itself."""
    assert ml.check(in_a_cell(FROM_BOTH_ENDS), "lock")
    function = in_a_cell(FROM_BOTH_ENDS.replace("seen |= near", "pass"))
    assert not any(ml.check(function, "lock", seed=seed) for seed in SEEDS)
