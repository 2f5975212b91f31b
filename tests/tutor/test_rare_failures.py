"""Slips that go wrong on few cases fail their task whatever the seed, and so not by luck."""

import inspect

import pytest

import mazelab as ml
from tests.tutor.test_tasks import model, spoilt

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
